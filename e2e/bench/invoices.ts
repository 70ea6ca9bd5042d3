import type { Page } from '@playwright/test';
import { object, string } from '../../core/rules/testing.ts';
import { file } from '../support/cases.ts';
import { Playground } from '../support/playground.ts';
import { answerWith, failWith } from '../support/replies.ts';
import { median, type Section, timed } from './measure.ts';
import { clickText, longestTask, openEditor, taskRow, waitForText, withBrowser } from './page.ts';
import { rescore } from './scoring.ts';

const VARIANTS = 4;
const TAB = '[role=tab]';
const QUEUE = '[aria-label="Review queue"]';
const number = { type: 'number' };
const SCHEMA = object({
  name: string,
  reference: string,
  city: string,
  lines: { type: 'array', items: object({ sku: string, amount: number }) },
  tax: number,
  total: number,
});
const INVOICES = Array.from({ length: 5000 }, (_, row) => ({
  name: `Globex ${row}`,
  reference: `INV-${10_000 + row}`,
  city: 'Leeds',
  lines: [1, 2, 3].map((line) => ({ sku: `A-${row}-${line}`, amount: row + line })),
  tax: 20,
  total: 3 * row + 26,
}));
const TABLE = [
  ['text', ...Object.keys(INVOICES[0] ?? {}).map((key) => `expected.${key}`)],
  ...INVOICES.map((invoice) => [
    JSON.stringify(invoice).replace(/[^\w-]+/g, ' '),
    ...Object.values(invoice).map((value) => (typeof value === 'string' ? value : JSON.stringify(value))),
  ]),
]
  .map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(','))
  .join('\n');

/** Of the names, a tenth are in capitals and a tenth are wrong. `shift` says which. */
const answers = (shift: number): string[] =>
  INVOICES.flatMap((invoice, row) =>
    Array.from({ length: VARIANTS }, (_, variant) => {
      const name = [invoice.name.toUpperCase(), 'Initech'][(row + variant + shift) % 10] ?? invoice.name;
      return JSON.stringify({ ...invoice, name });
    }),
  );

/** Starts a batch that is refused, and stores its results directly, as making the calls takes minutes. */
async function addBatch(page: Page, shift: number): Promise<void> {
  await page.getByRole('tab', { name: 'Table' }).click();
  await page.getByRole('button', { name: 'Run 5,000 cases' }).click();
  await waitForText(page, 'main p', 'The batch stopped.');
  await page.evaluate(
    async ([batch, variants, texts]) => {
      const opening = indexedDB.open('formwork');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const transaction = opening.result.transaction('caseResults', 'readwrite');
      const usual = {
        repeat: 0,
        kind: 'ok',
        title: 'Valid',
        stopReason: 'end_turn',
        ms: 900,
        cost: 0,
        simulated: false,
      };
      for (const [index, json] of (JSON.parse(texts) as string[]).entries()) {
        const [row, variant] = [Math.floor(index / variants), index % variants];
        transaction.objectStore('caseResults').put({ ...usual, row, variant, json }, [batch, `${row}/${variant}/0`]);
      }
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
    },
    [await page.getByLabel('Batch', { exact: true }).inputValue(), VARIANTS, JSON.stringify(answers(shift))] as const,
  );
}

/** 5,000 cases of four variants as people have them: five labelled values, a labelled list and a sum check. */
export const invoices: Section = () =>
  withBrowser(async (stage) => {
    const page = await openEditor(stage);
    const app = new Playground(page);
    const traced = (work: () => Promise<void>): Promise<number> => longestTask(stage.browser, page, work);
    stage.google.onCall = answerWith(JSON.stringify(INVOICES[0]));
    await app.setSchema(SCHEMA);
    await app.button(/^Run( anyway)?$/).click();
    await app.button('Add a check').click();
    await app.button('Lines add up to total').click();
    await page.keyboard.press('Escape');
    await app.field('Message 1').fill('{{text}}');
    await app.button('Add values').click();
    await app.field('Table or attachments').setInputFiles(file('cases.csv', 'text/csv', TABLE));
    for (let added = 1; added < VARIANTS; added++) await app.button('Add a variant').click();
    stage.google.onCall = failWith(403, 'Permission denied');
    const reopen = async (): Promise<void> => {
      await page.reload();
      await waitForText(page, TAB, 'Failures 4,000');
    };

    await addBatch(page, 0);
    await reopen();
    await page.locator(TAB, { hasText: /^Not found [\d,]+$/ }).waitFor({ timeout: 120_000 });
    await clickText(page, TAB, 'By field');
    await page.getByLabel('Rule for name').waitFor();
    const times: number[] = [];
    const rescoring = await traced(async () => {
      for (const rule of ['loose', 'exact', 'loose', 'exact'])
        times.push(await rescore(page, rule, rule === 'loose' ? 'Failures 2,000' : 'Failures 4,000'));
    });

    await app.button('Edit checks (1)').click();
    const expression = app.field('Expression');
    const sum = await expression.inputValue();
    // No outcome of a new expression is remembered. It fails the last two invoices.
    const checking = await timed(async () => {
      await expression.fill(`(${sum}) and total < 15020`);
      await page.waitForFunction(() => document.body.textContent?.includes('Failures 4,004'), null, { polling: 50 });
    })();
    await page.keyboard.press('Escape');

    const queueing = await traced(async () => {
      await clickText(page, TAB, 'Review');
      await waitForText(page, QUEUE, '0 reviewed');
    });
    const accepting = await traced(async () => {
      for (let count = 1; count <= 5; count++) {
        await page.keyboard.press('a');
        await waitForText(page, QUEUE, `${count} reviewed`);
      }
    });

    await addBatch(page, 1);
    await page.reload();
    const summing = await traced(() => waitForText(page, '[aria-label="Did it help?"]', ' fixed'));
    const comparing = await traced(async () => {
      await clickText(page, TAB, 'Compare');
      await waitForText(page, '[aria-label=Comparison]', ' fixed');
    });
    const ours = median(times);
    return [
      { work: 'Rescoring 5,000 x 4 invoices with a sum check', ours, target: 'under 1 s', isMet: ours < 1000 },
      taskRow('Longest task while rescoring them', rescoring),
      { work: 'Rescoring them after the check is edited', ours: checking, target: 'under 1 s', isMet: checking < 1000 },
      taskRow('Longest task opening their review queue', queueing),
      taskRow('Longest task accepting five of them', accepting),
      taskRow('Longest task from loading to "Did it help?"', summing),
      taskRow('Longest task opening Compare', comparing),
    ];
  });
