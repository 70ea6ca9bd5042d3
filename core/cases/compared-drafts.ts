import { Draft } from '../draft/draft.ts';
import { fitSettings } from '../draft/fit.ts';
import { schemasOfDraft } from '../draft/schemas.ts';
import { formatJson } from '../json/format.ts';
import { readJson } from '../json/parse.ts';
import { pretty } from '../json/stringify.ts';
import { expectedColumnTest } from './headers.ts';
import { REVIEWED_COLUMN } from './labels.ts';

/** Equal for two drafts whose batches make the same calls. What only names or scores them is left out. */
export function workOf(draft: Draft): string {
  const { sourcesOff, match, checks, monthlyVolume, report, cases, ...rest } = draft;
  const isExpected = expectedColumnTest(draft);
  const inputs =
    cases?.columns.flatMap((column, index) => (isExpected(column) || column === REVIEWED_COLUMN ? [] : [index])) ?? [];
  const inputsOf = (row: string[]): string[] => inputs.map((index) => row[index] ?? '');
  // Parsing puts the keys in one order.
  const parsed = Draft.safeParse({ ...rest, title: '' }).data;
  return JSON.stringify([parsed, cases && [inputsOf(cases.columns), cases.rows.map(inputsOf), cases.files]]);
}

const lines = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n');

/** How JSON is laid out is no part of the request. */
function inOneFormat(text: string): string {
  const value = readJson(text);
  return value === undefined ? text.trim() : pretty(value);
}

/** All that a draft asks of the model, as texts that can be compared line by line. */
export function partsOf(draft: Draft): Record<'Schema' | 'Prompt' | 'Tools' | 'Settings', string> {
  const { model, location, adapt, depth, settings, betas, extra, system, messages, tools } = draft;
  const turns = messages.map(({ role, text, blocks, files }) =>
    lines(
      `${role}:`,
      blocks && formatJson(blocks),
      ...files.map(({ name, hash }) => `${name} (${hash.slice(0, 8)})`),
      text,
    ),
  );
  const values = {
    model,
    location,
    adapt,
    depth: adapt ? depth : undefined,
    ...fitSettings(draft),
    ...settings,
    betas,
  };
  return {
    Schema: lines(...schemasOfDraft(draft).map(({ label, text }) => `${label}:\n${inOneFormat(text)}`)),
    Prompt: lines(system && `system:\n${system}`, ...turns),
    Tools: lines(
      ...tools.map(({ name, description, strict, extra: more, result }) =>
        lines(
          `${name}${strict ? ' (strict)' : ''}:`,
          description,
          more && inOneFormat(more),
          result !== undefined && `result: ${result}`,
        ),
      ),
    ),
    Settings: lines(
      ...Object.entries(values)
        .sort(([a], [b]) => a.localeCompare(b))
        .map(([name, value]) => value !== undefined && `${name}: ${JSON.stringify(value)}`),
      extra && `extra: ${inOneFormat(extra)}`,
    ),
  };
}

export type ChangedPart = { part: string; before: string; after: string };

export function changedParts(earlier: Draft, later: Draft): ChangedPart[] {
  const before: Record<string, string> = partsOf(earlier);
  return Object.entries(partsOf(later))
    .map(([part, after]) => ({ part, before: before[part] ?? '', after }))
    .filter((part) => part.before !== part.after);
}
