import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { object, string } from '../../../core/rules/testing.ts';
import { runFormwork } from '../../../e2e/support/formwork.ts';
import { startGoogle } from '../../../e2e/support/google.ts';
import { damagedPdf, encryptedPdf, longPdf, scannedPdf, textPdf } from '../../../e2e/support/pdf.ts';
import { answerWith } from '../../../e2e/support/replies.ts';

const root = mkdtempSync(join(tmpdir(), 'formwork-search-'));
const google = await startGoogle();
afterAll(async () => {
  rmSync(root, { recursive: true });
  await google.close();
});

function write(name, content) {
  writeFileSync(join(root, name), content);
  return join(root, name);
}
const schema = object({
  supplier: string,
  total: { type: 'number' },
  paid: { type: 'boolean' },
  lines: { type: 'array', items: object({ sku: string }) },
});
const request = write(
  'request.json',
  JSON.stringify({
    max_tokens: 100,
    messages: [{ role: 'user', content: 'Read this. {{text}}' }],
    output_config: { format: { type: 'json_schema', schema } },
  }),
);
const INVOICE = ['Globex Ltd', 'Lamp A-20417', 'Desk B-7731', 'Total 1,540.00'];
const RIGHT = { supplier: 'GLOBEX LTD', total: 1540, paid: true, lines: [{ sku: 'A-20417' }, { sku: 'B-7731' }] };
const PLANTED = [
  [RIGHT, []],
  [{ ...RIGHT, total: 540 }, ['/total']],
  [{ ...RIGHT, supplier: 'Initech', lines: [{ sku: 'A-20417' }, { sku: 'B-7781' }] }, ['/supplier', '/lines/1/sku']],
];

async function run(rows, answers) {
  const left = [...answers];
  google.onCall = (call, response) => answerWith(JSON.stringify(left.shift()))(call, response);
  const table = write('table.csv', `text,file\n${rows.join('\n')}`);
  const exit = await runFormwork(['run', request, '--cases', table, '--concurrency', '1'], { vertex: google });
  return {
    ...exit,
    lines: exit.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  };
}

write('invoice.pdf', textPdf([INVOICE.slice(0, 2), INVOICE.slice(2)]));

test.each([
  ['text', `"${INVOICE.join('\n')}",`],
  ['a PDF', ',invoice.pdf'],
])('prints exactly the planted mistakes in %s, and still exits 0', async (_, row) => {
  const { lines, stderr, code } = await run(
    PLANTED.map(() => row),
    PLANTED.map(([answer]) => answer),
  );
  expect(lines.map(({ unsourced }) => unsourced)).toEqual(PLANTED.map(([, pointers]) => pointers));
  expect(stderr).toContain('not found in the input in 2 answers');
  expect(stderr).not.toContain('covers');
  expect(code).toBe(0);
});

test('a PDF that cannot be read is named once, and costs no answer and no other search', async () => {
  const files = { damaged: damagedPdf(), locked: encryptedPdf(), long: longPdf(601), scan: scannedPdf() };
  for (const [name, bytes] of Object.entries(files)) write(`${name}.pdf`, bytes);
  const names = ['damaged', 'locked', 'damaged', 'long', 'scan', 'invoice'];
  const [wrong] = PLANTED[1];
  const { lines, stderr, code } = await run(
    names.map((name) => `,${name}.pdf`),
    names.map(() => wrong),
  );
  expect(lines.map(({ value }) => value)).toEqual(names.map(() => wrong));
  expect(lines.map(({ unsourced }) => unsourced)).toEqual([...Array(5).fill(undefined), ['/total']]);
  expect(stderr.match(/^\w+\.pdf/gm)).toEqual(['damaged.pdf', 'locked.pdf', 'long.pdf']);
  expect(stderr).toContain('covers 1 of 6 answers');
  expect(code).toBe(0);
});
