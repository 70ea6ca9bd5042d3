import Papa from 'papaparse';
import { beforeAll, describe, expect, test } from 'vitest';
import { accuracyOf } from '../core/cases/accuracy.ts';
import { Batch, jobDraft, variantDrafts } from '../core/cases/batch.ts';
import { checkLines } from '../core/cases/check-lines.ts';
import { changedParts } from '../core/cases/compared-drafts.ts';
import { measure } from '../core/cases/measured.ts';
import { csv, jsonLine } from '../core/cases/output.ts';
import { planBatch } from '../core/cases/plan.ts';
import { pendingJobs } from '../core/cases/runner.ts';
import { Scorer } from '../core/cases/scorer.ts';
import { analyse } from '../core/draft/analyse.ts';
import { prepareRequest } from '../core/draft/prepare.ts';
import { findSample } from '../core/examples/find.ts';
import { fullExample } from '../core/examples/invoices/example.ts';
import { sampleRun } from '../core/examples/sample.ts';
import { readReply } from '../core/run/read.ts';
import { traceAnswers } from '../core/sources/trace.ts';
import { pdfTextOf } from './pdf.ts';

const { draft, batch, contents } = await fullExample();
const variants = variantDrafts(draft);
const scorer = new Scorer(draft);
const texts = new Map();
let lines = [];

beforeAll(async () => {
  for (const [hash, content] of contents) texts.set(hash, await pdfTextOf(Buffer.from(content, 'base64')));
  lines = await checkLines(draft, draft.checks, batch.results.map(scorer.lineOf));
}, 60_000);

const nameOf = ({ row, variant }) => `${'AB'[variant]}${row + 1}`;

describe('the full example', () => {
  test('has 20 PDFs with a text layer, of which one has two pages, and is the same every time', async () => {
    expect([...texts.values()].map(({ pages }) => pages.length).sort()).toEqual([...Array(19).fill(1), 2]);
    expect([...texts.values()].some(({ hasScannedPages }) => hasScannedPages)).toBe(false);
    expect((await fullExample()).contents).toEqual(contents);
  });

  test('is ready to run, with variants that differ in the prompt alone', () => {
    expect(analyse(draft, 'vertex').findings).toEqual([]);
    expect(planBatch(draft, 'vertex')).toMatchObject({ calls: 40, caution: undefined });
    expect([...scorer.problems, ...scorer.unusedRules]).toEqual([]);
    expect(changedParts(variants[0], variants[1]).map(({ part }) => part)).toEqual(['Prompt']);
  });

  test('has answers that are valid, as their results say', async () => {
    const readers = { prepare: (each) => prepareRequest(each, 'vertex'), read: readReply };
    for (const result of batch.results) {
      const { diagnosis } = await sampleRun(jobDraft(variants, result), { output: JSON.parse(result.json) }, readers);
      expect(diagnosis).toMatchObject({ kind: result.kind, title: result.title, stopReason: result.stopReason });
    }
  });

  test('shows variant A’s answer for the row that the editor has selected', async () => {
    const sample = await findSample({ ...draft, cases: { ...draft.cases, selected: 2 } });
    expect(sample.output.invoice_number).toBe('TM-88213');
  });

  test('is wrong exactly where mistakes were planted', () => {
    const wrong = lines
      .filter(({ verdict }) => verdict !== 'correct')
      .map(({ result, misses, failedChecks }) => [
        nameOf(result),
        ...misses.map(({ field, kind, actual }) => `${field} ${actual ?? kind}`),
        ...failedChecks.map(({ name }) => name),
      ]);
    expect(wrong).toEqual([
      ['A2', 'total 1988.41', 'Lines add up'],
      ['B2', 'total 1988.41', 'Lines add up'],
      ['A4', 'supplier "Lanternquay Workshops Ltd"'],
      ['A6', 'issued "2026-02-04"'],
      ['A7', 'lines missing', 'Lines add up'],
      ['A15', 'supplier "Lanternquay Workshops Ltd"'],
      ['B17', 'invoice_number "TM-83946"'],
    ]);
    const correct = (variant) => accuracyOf(lines.filter(({ result }) => result.variant === variant)).cases;
    expect([correct(0), correct(1)]).toEqual([
      { count: 15, of: 20 },
      { count: 18, of: 20 },
    ]);
  });

  test('has every value in its PDF, but for the transposed digits and the swapped date', () => {
    const notFound = batch.results.flatMap((result) =>
      traceAnswers(jobDraft(variants, result), [result], texts)
        .answers[0].filter(({ status, field }) => status !== 'found' && !(field === 'currency' && status === 'derived'))
        .map(({ pointer }) => `${nameOf(result)} ${pointer}`),
    );
    expect(notFound).toEqual(['A2 /total', 'B2 /total', 'A6 /issued', 'B17 /invoice_number']);
  });

  test('has a batch that is marked, has nothing left to run, and feeds no estimate', () => {
    const stored = Batch.parse(batch);
    expect(stored).toMatchObject({ sample: true, target: 'simulator' });
    expect(stored.results.every(({ sample, simulated }) => sample && simulated)).toBe(true);
    expect(pendingJobs(stored)).toEqual([]);
    expect(measure(draft, stored.results)).toEqual([]);
  });

  test('exports its results as samples, with no tokens, time or cost', () => {
    const line = JSON.parse(jsonLine(draft, lines[0]));
    expect([line.sample, line.simulated, line.usage, line.cost_usd]).toEqual([true, true, undefined, undefined]);
    const [row] = Papa.parse(csv(draft, scorer.columns, lines), { header: true }).data;
    expect(row).toMatchObject({ sample: 'true', input_tokens: '', output_tokens: '', ms: '', cost_usd: '' });
  });
});
