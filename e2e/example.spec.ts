import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { runFormwork, startFormwork } from './support/formwork.ts';
import type { Google } from './support/google.ts';
import { test as base, expect, Playground } from './support/playground.ts';
import { answerWith } from './support/replies.ts';

const EXAMPLE = 'examples/invoices';
const DRAFT = 'invoices.formwork.yaml';

const test = base.extend<{ folder: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'formwork-example-'));
    cpSync(EXAMPLE, folder, { recursive: true });
    await use(folder);
    rmSync(folder, { recursive: true });
  },
});

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const edit = (path: string, change: (text: string) => string) => writeFileSync(path, change(read(path)));

/** What each document says: number, date, supplier, city, currency, tax, total, and its lines. */
// biome-ignore format: a table
const INVOICES: Record<string, [string, string, string, string, string, number, number, ...[string, number, number][]]> = {
  quillmoor: ['QT-1042', '2026-03-05', 'QUILLMOOR TOOLS LTD', 'Leeds', 'GBP', 57, 342, ['Drill bit set', 3, 45], ['Cordless drill', 2, 240]],
  fennwhistle: ['FP-77310', '2026-04-02', 'Fennwhistle Paper Inc.', 'Portland', 'USD', 0, 1232.5, ['Copy paper, case', 30, 1170], ['Envelopes, box', 5, 62.5]],
  zwirbelbach: ['2026-0318', '2026-03-18', 'Zwirbelbach Lampen GmbH', 'Bremen', 'EUR', 209, 1309, ['Tischlampe', 12, 1068], ['Versand', 1, 32]],
  ostrelle: ['OC-209', '2026-01-21', 'Ostrelle Catering Ltd', 'Cork', 'EUR', 54, 594, ['Lunch buffet', 40, 600], ['Loyalty discount', 1, -60]],
  brindlecask: ['BJ-0065', '2026-02-09', 'Brindlecask Joinery Ltd', 'York', 'GBP', 140, 840, ['Oak shelf', 6, 510], ['Fitting', 1, 190]],
};
const BALANCE_AS_TOTAL = { brindlecask: { total: 540 } };
const DAY_FIRST = { fennwhistle: { issued: '2026-02-04' } };

/** Answers for the document that is attached, rightly but for the planted mistakes. */
function answerInvoices(google: Google, mistakes: Record<string, object> = {}) {
  google.onCall = (call, response) => {
    for (const [file, [number, issued, name, city, currency, tax, total, ...rows]] of Object.entries(INVOICES)) {
      if (!call.body.includes(readFileSync(`${EXAMPLE}/documents/${file}.pdf`, 'base64'))) continue;
      const lines = rows.map(([description, quantity, amount]) => ({ description, quantity, amount }));
      const invoice = { number, issued, supplier: { name, city }, currency, lines, tax, total, ...mistakes[file] };
      answerWith(JSON.stringify(invoice))(call, response);
    }
  };
}

/** The arguments of the manual's workflow, so that what it shows is what is tested. */
function workflowCommand(job: string, folder: string): string[] {
  const { jobs } = parse(/```yaml\n(.*?)```/s.exec(read('docs/ci.md'))?.[1] ?? '');
  const { run } = jobs[job].steps.find((step: { run?: string }) => step.run?.includes('formwork'));
  const words: string[] = run.split('>')[0].trim().split(/\s+/).slice(1);
  return words.map((word) => (word.includes('.') ? join(folder, word) : word));
}

test('the workflow checks the example for free, and a typo in the imported file fails it', async ({
  folder,
  google,
}) => {
  const check = () => runFormwork(workflowCommand('check', folder), { vertex: google });
  expect(await check()).toMatchObject({ code: 0 });
  edit(join(folder, 'billing/parties.py'), (text) => text.replace('class Supplier', 'class Suplier'));
  expect((await check()).code).not.toBe(0);
  expect([...google.calls, ...google.credentialCalls]).toEqual([]);
});

test('right answers meet the labels, and each of their values is in its document', async ({ folder, google }) => {
  answerInvoices(google);
  const { code, stdout, stderr } = await runFormwork(['run', join(folder, DRAFT)], { vertex: google });
  expect(stderr).toContain('5 of 5 cases correct');
  expect([code, stdout.match(/.+/g)?.map((line) => JSON.parse(line).unsourced)]).toEqual([0, Array(5).fill([])]);
});

test('the workflow allows a known mistake, and names a new one', async ({ folder, google, page }) => {
  const gate = () => runFormwork(workflowCommand('cases', folder), { vertex: google });
  const reported = (tag: string) =>
    page.evaluate(
      ([xml = '', selector = '']) =>
        [...new DOMParser().parseFromString(xml, 'text/xml').querySelectorAll(selector)].map((problem) =>
          problem.parentElement?.getAttribute('name'),
        ),
      [read(folder, 'junit.xml'), `parsererror, ${tag}`],
    );
  answerInvoices(google, BALANCE_AS_TOTAL);
  const first = await runFormwork(['run', join(folder, DRAFT)], { vertex: google });
  expect(first.code).toBe(1);
  writeFileSync(join(folder, 'baseline.jsonl'), first.stdout);

  edit(join(folder, 'invoices.csv'), (text) => {
    const [header, ...rows] = text.trim().split(/\r?\n/);
    return [header, ...rows.reverse()].join('\n');
  });
  expect(await gate()).toMatchObject({ code: 0, stderr: expect.stringContaining('0 broken, 1 still wrong') });
  expect(await reported('failure, error')).toEqual([]);
  expect(await reported('skipped')).toEqual(['documents/brindlecask.pdf (case 1)']);

  answerInvoices(google, DAY_FIRST);
  const { code, stderr } = await gate();
  expect(stderr).toContain('1 fixed, 1 broken');
  expect(stderr).toContain('Broken: documents/fennwhistle.pdf (case 4): issued is "2026-02-04", expected 2026-04-02.');
  expect([code, await reported('failure, error')]).toEqual([1, ['documents/fennwhistle.pdf (case 4)']]);
});

test('the served example is edited from both sides, and a run sends those edits', async ({ folder, google, page }) => {
  const server = await startFormwork({ args: ['serve', folder] });
  try {
    const app = await new Playground(page).open(server.url);
    await expect(app.field('System')).toHaveValue(/^You read supplier invoices\./);
    await app.field('Message 1').fill('Read this invoice. {{note}}');
    await expect.poll(() => read(folder, DRAFT)).toBe(read(EXAMPLE, DRAFT).replace('Extract this', 'Read this'));
    await expect(app.region('Draft file')).toContainText('Saved');

    edit(join(folder, DRAFT), (text) => text.replace('You read supplier', 'You audit supplier'));
    await expect(app.field('System')).toHaveValue(/^You audit supplier invoices\./);
    edit(join(folder, 'billing/parties.py'), (text) => text.replace('not the customer', 'never the buyer'));
    await expect.poll(() => app.preview()).toContain('never the buyer');
  } finally {
    await page.close();
    await server.stop();
  }
  expect(readdirSync(folder)).toEqual(readdirSync(EXAMPLE));
  for (const file of ['invoices.csv', 'billing/models.py']) expect(read(folder, file)).toBe(read(EXAMPLE, file));

  answerInvoices(google);
  expect((await runFormwork(['run', join(folder, DRAFT)], { vertex: google })).code).toBe(0);
  for (const words of ['Read this invoice', 'You audit', 'never the buyer'])
    expect(String(google.calls[0]?.body)).toContain(words);
});
