import { asObject } from '../json/value.ts';
import { exceedsBytes, LIMITS, megabytes } from '../limits.ts';
import { readContents, UNKNOWN_FORM } from './contents.ts';
import { fencesIn } from './fences.ts';
import { type Found, failed, type ImportOptions, isolate, lineAt } from './found.ts';
import { readValues } from './json.ts';
import { noteOn } from './notes.ts';
import { isSourceCode, SOURCE_CODE, skippedIn, skippedVariables } from './unsupported.ts';
import { whereIn } from './url.ts';

const STARTS_AS_JSON = /^(?:\s|\/\/[^\r\n]*[\r\n]|\/\*(?:[^*]|\*(?!\/))*\*\/)*[{[]/;
const CURL = /^[ \t\ufeff]*(?:[$%>] |[^\r\n|]*\| *)?curl(?:\.exe)?\s/m;
const YAML = /^(?:\s|#[^\r\n]*[\r\n])*(?:---|%YAML|- |["']?[\p{L}\d$_.-]+["']?:\s)/u;
/** A value that starts a line or follows an assignment. A Markdown link does not count. */
const EMBEDDED = /^[ \t]*(?:\w[\w :.,<>[\]]{0,80}= *)?(?=\{|\[\s*[{[])/m;
const SENDS = /\bmessages\s*\.\s*\w+\(|OutputFormat\(|[tT]ool\(|JSONSchema\(/;
const HEAD = 100_000;

async function readSnapshot(text: string): Promise<Found> {
  const reading = (await import('../snapshot/snapshot.ts')).readSnapshotFile(text);
  if ('error' in reading) return failed(reading.error);
  const notes = noteOn('Its sender left out', reading.snapshot.omitted);
  return { kind: 'snapshot', form: 'A Formwork snapshot', snapshot: reading.snapshot, notes };
}

/** JSON, or else a Python or JavaScript literal. Where both fail, the one that got further is what was meant. */
async function readData(text: string, options: ImportOptions, allowsRest: boolean): Promise<Found> {
  const json = readValues(text, allowsRest);
  if (!('kind' in json))
    return asObject(json.roots[0]?.value).formwork === 'snapshot' ? readSnapshot(text) : readContents(json, options);
  if (/"formwork"\s*:\s*"snapshot"/.test(text.slice(0, HEAD))) return readSnapshot(text);
  const { offset, isCutShort, ...error } = json;
  const broken = { ...error, json: { start: 0, end: text.length } };
  // Python would join two strings that lack a comma between them, and so hide a typo in JSON.
  if (isCutShort || text[offset] === '"') return broken;
  const literal = (await import('./literal.ts')).readLiteral(text, allowsRest);
  if (!('kind' in literal)) return readContents(literal, options);
  return (literal.line ?? 0) > (json.line ?? 0) || /^\s*[{[]\s*'/.test(text) ? literal : broken;
}

const isSample = (found: Found): boolean => found.kind === 'schemas' && found.choices === 'readings';

/** Schemas, tools, a request or a snapshot: a result that leaves no doubt about what the text is. */
const isDefinite = (found: Found): boolean => 'form' in found && !isSample(found);

const mayBeSample = (found: Found): boolean =>
  isSample(found) || found.kind === 'ambiguous' || (found.kind === 'error' && found.other?.as === 'sample');

async function readEmbedded(text: string, options: ImportOptions): Promise<Found> {
  const match = EMBEDDED.exec(text);
  const isCode = isSourceCode(text, options.fileName);
  if (!match) return failed(isCode ? SOURCE_CODE : UNKNOWN_FORM);
  const start = match.index + match[0].length;
  const found = await readData(isolate(text, start), options, true);
  if (isCode && mayBeSample(found)) return failed(SOURCE_CODE);
  if (found.kind === 'error') return { ...found, json: undefined };
  const hasMore = text.slice(0, match.index).trim() !== '';
  const notes = hasMore ? [`The text before line ${lineAt(text, start)} was not imported.`] : [];
  const variables = isCode ? skippedVariables(text, match[0].split(/[^\w$]+/)) : [];
  const whole = withSurroundings(found, text, notes, [...skippedIn(text, 0, start), ...variables]);
  return isCode && 'form' in whole && whole.other?.as === 'sample' ? { ...whole, other: undefined } : whole;
}

/** A page of docs gives a request's URL beside its body. */
function withSurroundings(inner: Found, text: string, notes: string[], skipped: string[]): Found {
  if (!('notes' in inner)) return inner;
  const found = { ...inner, skipped: [...skipped, ...(inner.skipped ?? [])] };
  if (found.kind !== 'request' || !found.node) return { ...found, notes: [...notes, ...found.notes] };
  const url = whereIn(text.slice(0, found.node.start) + text.slice(found.node.end));
  return { ...found, where: url.where, notes: [...notes, ...url.notes, ...found.notes] };
}

/** Which result wins when a text gives several. Broken JSON is more likely what was meant than a sample beside it. */
const PREFERENCES: ((found: Found) => boolean)[] = [
  isDefinite,
  (found) => found.kind === 'error' && found.json !== undefined,
  isSample,
  (found) => found.kind === 'ambiguous',
  (found) => found.kind === 'error' && found.line !== undefined,
];

const best = (all: Found[]): Found => [...PREFERENCES.flatMap((prefers) => all.filter(prefers)), ...all][0] as Found;

async function readFenced(text: string, options: ImportOptions): Promise<Found> {
  const fences = fencesIn(text);
  const all: Found[] = [];
  for (const { start, end } of fences) {
    const found = await readUnfenced(isolate(text, start, end), options);
    all.push(found.kind === 'error' && found.json ? { ...found, json: { start, end } } : found);
  }
  let found = best(all);
  const gaps = [...fences, { start: text.length }].map(
    ({ start }, index) => [fences[index - 1]?.end ?? 0, start] as const,
  );
  const around = gaps.map((gap) => text.slice(...gap)).join('\n');
  // A prompt in a program may show an example between fences.
  if (mayBeSample(found) && isSourceCode(around, options.fileName)) return failed(SOURCE_CODE);
  if (!('form' in found)) return found;
  const isSchemaBlock = (other: Found): boolean => other.kind === 'schemas' && isDefinite(other);
  const taken = isSchemaBlock(found) ? all.filter(isSchemaBlock) : [found];
  const lineOf = (each: Found): number => lineAt(text, fences[all.indexOf(each)]?.start ?? 0);
  const notes = all.flatMap((each) =>
    taken.includes(each) ? [] : `The block at line ${lineOf(each)} was not imported.`,
  );
  const skipped = fences.flatMap(({ start, end }, index) => {
    const each = all[index] as Found;
    if (!taken.includes(each)) return isSample(each) ? [] : skippedIn(text, start, end);
    return ('form' in each && each.skipped) || [];
  });
  if (found.kind === 'schemas' && taken.length > 1) {
    const parts = taken.filter((each) => each.kind === 'schemas');
    const schemas = parts.flatMap((part) =>
      part.schemas.map((schema) => ({ ...schema, name: `${schema.name} (line ${lineOf(part)})` })),
    );
    found = {
      ...found,
      schemas,
      split: undefined,
      choices: 'peers',
      notes: [...new Set(parts.flatMap((part) => part.notes))],
      syntaxNotes: parts.flatMap((part) => part.syntaxNotes ?? []),
    };
  }
  return withSurroundings(
    { ...found, form: `${found.form}, from Markdown`, isPlainSchema: false, skipped },
    text,
    notes,
    gaps.flatMap((gap) => skippedIn(text, ...gap)),
  );
}

/** `head` is the start of the text, which is enough for most tests. `read` gives nothing if the text is not its form after all. */
type Reader = {
  accepts(text: string, head: string, options: ImportOptions): boolean;
  read(text: string, options: ImportOptions): Promise<Found | undefined>;
};

/** TypeScript or JavaScript. A literal that stands alone keeps its digits and may be a whole request, so it is not run. */
async function readProgram(text: string, options: ImportOptions): Promise<Found | undefined> {
  const language = (await import('./code/detect.ts')).detectCode(text, options.fileName);
  if (language !== 'zod' && language !== 'script') return undefined;
  const read = async (): Promise<Found> => (await import('./script.ts')).readScript(text, options, language === 'zod');
  if (language === 'zod' || SENDS.test(text)) return read();
  const literal = await readEmbedded(text, options);
  if ('form' in literal && !literal.skipped?.length && !/\bimport\b|\brequire\(/.test(text)) return literal;
  const found = await read();
  const other =
    found.kind === 'error' &&
    !found.line &&
    (await import('./other-languages.ts')).otherLanguage(text, options.fileName);
  if (other) return failed(other);
  return 'form' in found || (literal.kind === 'error' && found.kind === 'error' && found.line) ? found : literal;
}

/** In the order in which they are tried. Each loads on demand, so that checking a JSON file pays for none of them. */
const READERS: Reader[] = [
  {
    accepts: (_, head, { fileName = '' }) => YAML.test(head) || /\.ya?ml$/i.test(fileName),
    async read(text, options) {
      const values = (await import('./yaml.ts')).readYaml(text);
      const found = 'kind' in values ? values : await readContents(values, options);
      return mayBeSample(found) && isSourceCode(text, options.fileName, true) ? undefined : found;
    },
  },
  { accepts: (text) => CURL.test(text), read: async (text) => (await import('./curl.ts')).readCurl(text) },
  { accepts: () => true, read: readProgram },
  {
    accepts: () => true,
    async read(text, options) {
      const { mayBePython } = await import('./code/python/detect.ts');
      return mayBePython(text, options.fileName) ? (await import('./python.ts')).readPython(text, options) : undefined;
    },
  },
];

/** Whether a value found inside the text is a better answer than what a reader made of the whole. */
function prefersEmbedded(whole: Found, embedded: Found): boolean {
  const cause = whole.kind === 'error' ? whole.cause : undefined;
  // A body pasted above `curl -d @request.json` was meant, even if it has a syntax error.
  if (cause === 'body-elsewhere' && embedded.kind === 'error') return embedded.line !== undefined;
  return (cause !== undefined || whole.kind === 'ambiguous') && isDefinite(embedded);
}

/** The first definite result wins. Without one, the last reader that answered does, as it is the most specific. */
async function readUnfenced(text: string, options: ImportOptions, findsEmbedded = true): Promise<Found> {
  const head = text.trimStart().slice(0, HEAD);
  if (STARTS_AS_JSON.test(head) || /^(?:true|false)\s*$/.test(head)) return readData(text, options, false);
  let found: Found | undefined;
  for (const { accepts, read } of READERS) {
    if (accepts(text, head, options)) found = (await read(text, options)) ?? found;
    if (found && isDefinite(found)) return found;
  }
  const embedded = findsEmbedded ? await readEmbedded(text, options) : failed(UNKNOWN_FORM);
  const mayBeOther =
    !isDefinite(embedded) && (found?.kind !== 'error' || found.cause || !found.line) && found?.kind !== 'schemas';
  const other = mayBeOther && (await import('./other-languages.ts')).otherLanguage(text, options.fileName);
  if (other) return failed(other);
  return !found || prefersEmbedded(found, embedded) ? embedded : found;
}

/** What a text holds, with the places of its schemas where it is JSON. */
export async function recognise(text: string, options: ImportOptions = {}): Promise<Found> {
  const found = await readText(text, options);
  const hasSchemas = isDefinite(found);
  if (options.as || exceedsBytes(text, LIMITS.snapshotBytes)) return found;
  if (hasSchemas && !/["'](?:stop_reason|error)["']/.test(text)) return found;
  return (await import('./reply.ts')).readReply(text, hasSchemas, options.fileName) ?? found;
}

async function readText(text: string, options: ImportOptions): Promise<Found> {
  if (exceedsBytes(text, LIMITS.snapshotBytes))
    return failed(`The text is larger than ${megabytes(LIMITS.snapshotBytes)}, which is the limit.`);
  if (text.trim() === '') return failed('The text is empty.');
  if (/^\s*<(?:!doctype|html)/i.test(text))
    return text.includes('id="formwork-snapshot"') ? readSnapshot(text) : failed(UNKNOWN_FORM);
  const fences = fencesIn(text);
  const isProgram = /\.(?:py|[cm]?[jt]sx?)$/i.test(options.fileName ?? '');
  if (!isProgram && fences.some(({ isIndented }) => !isIndented)) return readFenced(text, options);
  // An indented fence may be a part of a YAML description or a docstring, and a program may have any in a prompt.
  const whole = await readUnfenced(text, options, fences.length === 0);
  return fences.length > 0 && !isDefinite(whole) ? best([await readFenced(text, options), whole]) : whole;
}
