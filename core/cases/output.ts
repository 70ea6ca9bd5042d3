import Papa from 'papaparse';
import type { Draft } from '../draft/draft.ts';
import { fileNamed, fileNameIn } from '../draft/placeholders.ts';
import { readJson } from '../json/parse.ts';
import { describePointer, type Mark } from '../json/pointer.ts';
import { stringify } from '../json/stringify.ts';
import { objectFrom } from '../json/value.ts';
import { isWithheld, variantLetter } from './batch.ts';
import type { Miss } from './line.ts';
import { callsOf, describeTools } from './score-case.ts';
import { type Column, cellText, type Line } from './scorer.ts';

/** One line of JSON, as `formwork run` prints it and the page exports it. */
export function jsonLine(
  { cases, variants, repeats = 1 }: Draft,
  { result, verdict, checked, misses, failedChecks }: Line,
  unsourced?: string[],
): string {
  const { row, variant, repeat, kind, title, stopReason, usage, cost, simulated, sample } = result;
  const value = readJson(result.json ?? '') ?? null;
  const calls = callsOf(result);
  return stringify({
    input: objectFrom((cases?.columns ?? []).map((name, index) => [name, cases?.rows[row]?.[index] ?? ''])),
    file_sha256: cases && fileNamed(cases, fileNameIn(cases, cases.rows[row] ?? []))?.hash,
    variant: variants?.length ? variantLetter(variant) : undefined,
    repeat: repeats > 1 ? repeat + 1 : undefined,
    kind,
    value,
    text: result.text,
    simulated,
    sample,
    title,
    correct: verdict === 'correct' || verdict === 'unchecked',
    misses:
      checked.length > 0
        ? misses.map(({ column, cell, actual, pointer, kind, field, tool, near }) => ({
            column,
            expected: cell,
            actual: isWithheld(result) ? undefined : (readJson(actual ?? '') ?? null),
            kind,
            field,
            tool,
            pointer,
            near: near && objectFrom([[near.field, near.rule]]),
          }))
        : undefined,
    failed_checks: failedChecks,
    tool_calls: calls.length > 0 ? calls.map(({ name, json }) => ({ name, input: readJson(json) ?? null })) : undefined,
    turns: result.turns,
    suspects: result.suspects,
    unsourced,
    stop_reason: stopReason,
    usage: sample
      ? undefined
      : usage && {
          input_tokens: usage.input,
          output_tokens: usage.output,
          estimated: usage.estimated,
          unbilled: usage.unbilled,
        },
    cost_usd: sample ? undefined : Number(cost.toPrecision(6)),
  });
}

/** What a spreadsheet would run as a formula. A plain negative number is safe. */
export const FORMULA = /^(?!-[\d.]+(?:e[+-]?\d+)?$)\s*[=+\-@\t\r]/i;

/** An answer that the columns do not hold: plain text, or a tool call in place of the output. */
const textOf = ({ result, isAnswered }: Line): string | undefined =>
  isAnswered ? undefined : (result.text ?? result.json);

const describeSuspect = ({ pointer, message }: Mark): string => (pointer ? `${pointer}: ${message}` : message);

export const missPlace = ({ tool, pointer, field }: Miss): string =>
  [tool, describePointer(pointer)].filter(Boolean).join('.') || field;

const describeMiss = (miss: Miss): string =>
  `${missPlace(miss)}${miss.kind === 'missing' || miss.kind === 'extra' ? ` (${miss.kind})` : ''}`;

const describeUnsourced = (pointers: string[] | undefined): string | undefined =>
  pointers?.map((pointer) => pointer || '(the whole answer)').join(' ');

/** It starts with a byte order mark, so that Excel reads it as UTF-8. */
export function csv(
  { cases }: Draft,
  columns: Column[],
  lines: Line[],
  unsourcedOf: (line: Line) => string[] | undefined = () => undefined,
): string {
  const isSearched = lines.some((line) => unsourcedOf(line));
  const hasText = lines.some((line) => textOf(line) !== undefined);
  const hasSuspects = lines.some(({ result }) => result.suspects?.length);
  const hasEstimates = lines.some(({ result }) => result.usage?.estimated);
  const hasCalls = lines.some(({ result }) => callsOf(result).length > 0);
  const hasChecks = lines.some(({ failedChecks }) => failedChecks);
  const hasSamples = lines.some(({ result }) => result.sample);
  const header = [
    'case',
    ...(cases?.columns ?? []),
    'variant',
    'repeat',
    'kind',
    'simulated',
    ...(hasSamples ? ['sample'] : []),
    ...columns.map(({ label }) => `answer.${label}`),
    ...(hasText ? ['answer_text'] : []),
    'missed',
    'input_tokens',
    'output_tokens',
    'ms',
    'cost_usd',
    ...(hasEstimates ? ['tokens_estimated'] : []),
    ...(hasSuspects ? ['suspects'] : []),
    ...(isSearched ? ['searched', 'unsourced'] : []),
    'verdict',
    'missed_at',
    ...(hasChecks ? ['failed_checks'] : []),
    ...(hasCalls ? ['tool_calls'] : []),
  ];
  const rows = lines.map((line) => {
    const { result, cells, misses } = line;
    const { row, variant, repeat, kind, simulated, sample, usage, ms, cost } = result;
    return [
      row + 1,
      ...(cases?.columns ?? []).map((_, index) => cases?.rows[row]?.[index]),
      variantLetter(variant),
      repeat + 1,
      kind,
      simulated,
      ...(hasSamples ? [sample === true] : []),
      ...cells.map(cellText),
      ...(hasText ? [textOf(line)] : []),
      [...new Set(misses.map(({ column }) => column))].join(' '),
      ...(sample ? ['', '', '', ''] : [usage?.input, usage?.output, ms, cost.toFixed(6)]),
      ...(hasEstimates ? [usage?.estimated === true] : []),
      ...(hasSuspects ? [result.suspects?.map(describeSuspect).join('\n')] : []),
      ...(isSearched ? [unsourcedOf(line) !== undefined, describeUnsourced(unsourcedOf(line))] : []),
      line.verdict,
      misses.map(describeMiss).join('\n'),
      ...(hasChecks ? [line.failedChecks?.map(({ name }) => name).join('\n')] : []),
      ...(hasCalls ? [isWithheld(result) ? '' : describeTools(callsOf(result).map(({ name }) => name))] : []),
    ];
  });
  return `\ufeff${Papa.unparse([header, ...rows], { escapeFormulae: FORMULA })}\r\n`;
}
