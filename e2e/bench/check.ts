import languageService from 'vscode-json-languageservice';
import { checkSchema } from './library.ts';
import { interleave, type Row, type Section, timed } from './measure.ts';

/** At each size, the real schemas whose text, indented with two spaces or a tab, comes nearest. */
const SIZES = [
  { kilobytes: 4, schemas: 150, rounds: 101 },
  { kilobytes: 50, schemas: 8, rounds: 81 },
  { kilobytes: 250, schemas: 1, rounds: 41 },
  { kilobytes: 500, schemas: 1, rounds: 5 },
];

// Draft-07 is built into the service, and with no request service it can fetch nothing.
const service = languageService.getLanguageService({});
service.configure({ schemas: [{ uri: 'http://json-schema.org/draft-07/schema#', fileMatch: ['*.json'] }] });

async function validate(text: string): Promise<unknown[]> {
  const document = languageService.TextDocument.create('file:///schema.json', 'json', 1, text);
  return service.doValidation(document, service.parseJSONDocument(document));
}

export const check: Section = async (cases) => {
  if ((await validate('{"type": 1}')).length === 0) throw new Error('The peer is not validating.');
  // A schema's own `$schema` would turn the peer away from draft-07.
  const all = cases
    .schemas()
    .flatMap(({ schema }) =>
      ['  ', '\t'].map((indent) => JSON.stringify({ ...schema, $schema: undefined }, null, indent)),
    );
  const rows: Row[] = [];
  for (const { kilobytes, schemas, rounds } of SIZES) {
    const distance = (text: string): number => Math.abs(text.length - kilobytes * 1024);
    const texts = all.toSorted((a, b) => distance(a) - distance(b)).slice(0, schemas);
    let [ours, peer] = [0, 0];
    // One schema a measurement, as a short one is seldom interrupted.
    for (const text of texts) {
      const times = await interleave(
        rounds,
        timed(() => checkSchema(text)),
        timed(() => validate(text)),
      );
      ours += times[0];
      peer += times[1];
    }
    rows.push({
      work: `checkSchema at ${kilobytes} KB (${schemas} of about ${Math.round(texts.join('').length / schemas / 1024)} KB)`,
      ours: ours / schemas,
      peer: { name: 'vscode-json-languageservice', time: peer / schemas },
      target: 'at least 2x',
      isMet: peer >= 2 * ours,
    });
  }
  // Checking one text again and again lets the engine specialise, which a run through many schemas does not.
  const varied = all.filter(({ length }) => length > 3500 && length < 4600);
  const [ours, peer] = await interleave(
    41,
    timed(() => varied.map((text) => checkSchema(text))),
    timed(async () => {
      for (const text of varied) await validate(text);
    }),
  );
  return rows.toSpliced(1, 0, {
    work: `checkSchema at 4 KB (${varied.length}, one after another)`,
    ours: ours / varied.length,
    peer: { name: 'vscode-json-languageservice', time: peer / varied.length },
    target: 'at least 2x',
    isMet: peer >= 2 * ours,
  });
};
