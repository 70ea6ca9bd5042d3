import type { Draft } from '../draft/draft.ts';
import { columnKey } from '../draft/placeholders.ts';
import { readJson } from '../json/parse.ts';
import { Described } from '../schema/described.ts';
import { answerSchema, isPathHeader, namedBy, type Place, placeOf } from './headers.ts';
import { TOOL_FIELD } from './line.ts';

/** A place in the answer or, with `tool`, in the input of that tool's first call. */
export type Target = Place & { tool?: string };

export const toolSchema = ({ tools }: Draft, name: string): Described =>
  Described.of(readJson(tools.find((tool) => tool.name === name)?.schema ?? ''));

/** With JSON output off, the input of the first tool stands for the answer. */
export const answerTool = ({ output, tools }: Draft): string | undefined =>
  output.enabled ? undefined : tools[0]?.name;

export function toolNamed({ tools }: Draft, written: string): string | undefined {
  const names = tools.map(({ name }) => name);
  return names.includes(written) ? written : names.find((name) => columnKey(name) === columnKey(written));
}

const hasField = (root: Described, name: string): boolean =>
  root.keys.some((key) => columnKey(key) === columnKey(name));

/** The header under which a table says which tool should be called. */
export const toolChoiceHeader = (draft: Draft): string =>
  `expected.${hasField(answerSchema(draft), 'tool') ? TOOL_FIELD : 'tool'}`;

export function isToolChoiceHeader(header: string, draft: Draft): boolean {
  const name = columnKey(namedBy(header));
  return name === TOOL_FIELD || (name === 'tool' && draft.tools.length > 0 && !hasField(answerSchema(draft), name));
}

/** The place that the header of an expected value names. A field of the answer wins over a tool of the same name. */
export function targetOf(header: string, draft: Draft): Target | { problem: string } {
  const root = answerSchema(draft);
  const inAnswer = placeOf(header, root);
  const [, first = '', rest = ''] = /^([^.[]*)(.*)$/s.exec(namedBy(header)) ?? [];
  const tool = isPathHeader(header) ? toolNamed(draft, first.trim()) : undefined;
  if (!tool || ('path' in inAnswer && hasField(root, first))) return inAnswer;
  const inTool = placeOf(`expected${rest}`, toolSchema(draft, tool));
  return 'path' in inTool
    ? { ...inTool, tool }
    : { problem: `The column \`${header}\` names no argument of \`${tool}\`.` };
}
