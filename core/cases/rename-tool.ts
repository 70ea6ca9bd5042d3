import type { Cases, Draft } from '../draft/draft.ts';
import { readJson } from '../json/parse.ts';
import { Described } from '../schema/described.ts';
import { isToolChoiceHeader, targetOf, toolNamed } from './columns.ts';

/** The parts of a draft that name a tool or its arguments. */
export type ToolReferences = Pick<Draft, 'cases' | 'match' | 'enforced' | 'sourcesOff'>;

function casesRenamed(draft: Draft, cases: Cases, from: string, to: string): Cases {
  const choices = cases.columns.map((header) => isToolChoiceHeader(header, draft));
  const columns = cases.columns.map((header) => {
    const target = targetOf(header, draft);
    return 'path' in target && target.tool === from ? header.replace(/\.[^.[]*/, `.${to}`) : header;
  });
  const renamed = (cell: string): string =>
    cell.replace(/[^\s>→](?:(?!->)[^>→])*/g, (step) =>
      toolNamed(draft, step.trim()) === from ? step.replace(step.trim(), to) : step,
    );
  const rows = choices.includes(true)
    ? cases.rows.map((row) => row.map((cell, at) => (choices[at] ? renamed(cell) : cell)))
    : cases.rows;
  return { ...cases, columns, rows };
}

/** Expected values and rules, under a tool's new name. They stay as they are if that name could not be read back. */
export function referencesRenamed(draft: Draft, from: string, to: string): ToolReferences {
  const { cases, match, enforced, sourcesOff, output } = draft;
  const others = draft.tools.filter(({ name }) => name !== from);
  const isUnique = others.length === draft.tools.length - 1 && !toolNamed({ ...draft, tools: others }, to);
  if (!isUnique || !/^[\w-]+$/.test(to)) return { cases, match, enforced, sourcesOff };
  // A field of the answer wins over a tool of the same name.
  const isField = output.enabled && Described.of(readJson(output.schema)).keys.includes(from);
  const renamed = (field: string): string =>
    !isField && /^[^.[]*/.exec(field)?.[0] === from ? to + field.slice(from.length) : field;
  return {
    cases: cases && casesRenamed(draft, cases, from, to),
    match: match && Object.fromEntries(Object.entries(match).map(([field, rule]) => [renamed(field), rule])),
    enforced: enforced?.map(renamed),
    sourcesOff: sourcesOff?.map(renamed),
  };
}
