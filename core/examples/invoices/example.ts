import { PDF_TYPE } from '../../api/files.ts';
import type { Batch, CaseResult } from '../../cases/batch.ts';
import { fileTokens, textTokens } from '../../cases/token-guess.ts';
import { type Draft, type FileRef, newDraft, newId, newMessage } from '../../draft/draft.ts';
import { hashOf } from '../../import/bytes.ts';
import { FULL_EXAMPLE_TITLE } from '../gallery.ts';
import type { Sampled } from '../sample.ts';
import { list, object, oneOf, output, text } from '../schemas.ts';
import { INVOICE_ANSWERS } from './answers.ts';
import { BUYER, INVOICES, type InvoiceValues } from './data.ts';
import { drawInvoice } from './draw.ts';

/** Always the same, so that opening the example again adds no second batch. */
export const SAMPLE_BATCH_ID = 'sample-invoices';

const number = { type: 'number' };

const SCHEMA = object({
  supplier: text(),
  invoice_number: text(),
  issued: text(undefined, { title: 'Date of issue', format: 'date' }),
  due: text(undefined, { title: 'Due date', format: 'date' }),
  currency: oneOf('EUR', 'GBP', 'USD', 'CHF'),
  lines: list(
    object({ code: text(), description: text(), quantity: { type: 'integer' }, unit_price: number, amount: number }),
    { title: 'Line items', minItems: 1 },
  ),
  tax: number,
  total: number,
});

const FIRST_PROMPT = 'You read supplier invoices.';
const REVISED_PROMPT = `${FIRST_PROMPT}
We are the buyer, ${BUYER.name}. The supplier may be named only at the foot of the page.
Outside the USA, the day comes before the month.
The line items may go on over several pages.`;

const NOTE =
  'The revised prompt says who the buyer is, how dates are written, and that a table can run over the page. That fixes four invoices, and one other goes wrong. The invoices are made up, the labels are model-labelled, and the answers were written for this example with their mistakes: they say nothing of any Claude model.';

const LABELLED = Object.keys(SCHEMA.properties as object) as (keyof InvoiceValues)[];
const cellOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

const draftWith = (files: FileRef[]): Draft =>
  newDraft({
    title: FULL_EXAMPLE_TITLE,
    output: output(SCHEMA),
    system: FIRST_PROMPT,
    messages: [newMessage('user', 'Extract this invoice.')],
    cases: {
      columns: ['file', ...LABELLED.map((field) => `expected.${field}`)],
      rows: INVOICES.map(({ file, values }) => [file, ...LABELLED.map((field) => cellOf(values[field]))]),
      files,
      selected: 0,
    },
    match: { supplier: 'loose', tax: { within: 0.01 }, lines: 'any-order' },
    checks: [
      { name: 'Lines add up', expression: '$abs($sum(lines.amount) + tax - total) < 0.01' },
      { name: 'Due after the date of issue', expression: 'due >= issued' },
    ],
    variants: [{ id: newId(), system: REVISED_PROMPT }],
    monthlyVolume: 12_000,
    report: { note: NOTE, noun: 'invoices' },
  });

/** The token counts are made up from the lengths, so that the cost view has something to show. */
function resultsFor({ cases, output: { schema } }: Draft): CaseResult[] {
  return (cases?.files ?? []).flatMap((file, row) =>
    [FIRST_PROMPT, REVISED_PROMPT].map((prompt, variant): CaseResult => {
      const json = JSON.stringify(INVOICE_ANSWERS[variant]?.[row]);
      const input = Math.round(fileTokens(file) + textTokens(schema.length + prompt.length));
      return {
        row,
        variant,
        repeat: 0,
        kind: 'ok',
        title: 'Complete, and valid against the schema',
        stopReason: 'end_turn',
        json,
        usage: { input, output: Math.round(textTokens(json.length)), cacheRead: 0, cacheWrite: 0 },
        ms: 0,
        cost: 0,
        simulated: true,
        sample: true,
      };
    }),
  );
}

/** `contents` has each PDF as base64, by its hash. */
export type FullExample = Sampled & { batch: Batch; contents: Map<string, string> };

export async function fullExample(): Promise<FullExample> {
  const files: FileRef[] = [];
  const contents = new Map<string, string>();
  for (const invoice of INVOICES) {
    const pdf = drawInvoice(invoice);
    const hash = await hashOf(new TextEncoder().encode(pdf));
    files.push({ hash, name: invoice.file, mediaType: PDF_TYPE, size: pdf.length });
    contents.set(hash, btoa(pdf));
  }
  const draft = draftWith(files);
  const batch: Batch = {
    id: SAMPLE_BATCH_ID,
    at: Date.now(),
    name: 'Sample batch',
    draft,
    target: 'simulator',
    sample: true,
    results: resultsFor(draft),
  };
  return { draft, answers: (INVOICE_ANSWERS[0] ?? []).map((values) => ({ output: values })), batch, contents };
}
