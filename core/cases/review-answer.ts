import type { Draft } from '../draft/draft.ts';
import { readJson } from '../json/parse.ts';
import { fieldOf, type Path, toPointer, valueAt } from '../json/pointer.ts';
import { asArray, clone, getOwn, isObject, type Json, type JsonObject, objectFrom, setOwn } from '../json/value.ts';
import { Described } from '../schema/described.ts';
import type { CaseResult } from './batch.ts';
import { answerOf } from './sources.ts';

/**
 * All that a case can be labelled with, as one value: the names of the tools called under `tool`, the arguments of each
 * tool's first call under `arguments`, and the JSON output under `output`.
 */
export type Reviewed = JsonObject;

export const TOOL_PATH: Path = ['tool'];
export const rootOf = (tool: string | undefined): Path => (tool === undefined ? ['output'] : ['arguments', tool]);

/** The output, or one tool's arguments. */
export type Part = { tool?: string; root: Path; described: Described };

export function reviewedOf(draft: Draft, result: CaseResult): Reviewed | undefined {
  const answer = answerOf(draft, result);
  if (!answer && result.text === undefined && !result.toolCalls?.length) return undefined;
  const calls = result.toolCalls ?? (answer?.tool === undefined ? [] : [{ name: answer.tool, json: answer.json }]);
  const output = answer && answer.tool === undefined ? readJson(answer.json) : undefined;
  if (output === undefined && draft.tools.length === 0) return undefined;
  return {
    ...(draft.tools.length > 0 && {
      tool: calls.map(({ name }) => name),
      arguments: objectFrom(calls.toReversed().map(({ name, json }) => [name, readJson(json) ?? {}])),
    }),
    ...(output !== undefined && { output }),
  };
}

export const calledIn = (reviewed: Reviewed): string[] => asArray(reviewed.tool).map(String);

/** The tools that `reviewed` calls, and then its output. */
export function partsOf({ tools, output }: Draft, reviewed: Reviewed): Part[] {
  const part = (schema: string, tool?: string): Part => ({
    tool,
    root: rootOf(tool),
    described: Described.of(readJson(schema)),
  });
  const called = [...new Set(calledIn(reviewed))].flatMap((name) => tools.filter((tool) => tool.name === name));
  return [
    ...called.map(({ schema, name }) => part(schema, name)),
    ...(output.enabled && reviewed.output !== undefined ? [part(output.schema)] : []),
  ];
}

/** The name of a field in `match`. */
export function fieldAt({ tool, root }: Part, path: Path): string {
  return fieldOf(toPointer([...(tool === undefined ? [] : [tool]), ...path.slice(root.length)]));
}

function changed(holder: Json | undefined, [step, ...rest]: Path, value: Json): Json {
  if (step === undefined) return value;
  if (typeof step === 'number') {
    const items = [...asArray(holder)];
    items[Math.min(step, items.length)] = changed(items[step], rest, value);
    return items;
  }
  const object = isObject(holder) ? clone(holder) : {};
  setOwn(object, step, changed(getOwn(object, step), rest, value));
  return object;
}

export const withValue = (reviewed: Reviewed, path: Path, value: Json): Reviewed =>
  changed(reviewed, path, value) as Reviewed;

export const withoutItem = (reviewed: Reviewed, path: Path): Reviewed =>
  withValue(
    reviewed,
    path.slice(0, -1),
    asArray(valueAt(reviewed, path.slice(0, -1))).toSpliced(Number(path.at(-1)), 1),
  );

export const startsWith = (path: Path, start: Path): boolean =>
  start.every((step, index) => index < path.length && String(step) === String(path[index]));
