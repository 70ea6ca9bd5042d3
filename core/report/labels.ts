import { answerTool } from '../cases/columns.ts';
import { TOOL_FIELD, WHOLE_ANSWER } from '../cases/line.ts';
import { type Field, MatchRules } from '../cases/match-rules.ts';
import type { Draft } from '../draft/draft.ts';
import { inWords } from '../schema/described.ts';

const SEPARATOR = ' › ';

const isWithin = (name: string, outer: string): boolean =>
  name === outer || name.startsWith(`${outer}.`) || name.startsWith(`${outer}[`);

/** Undefined if the schema has no such field. */
function labelsBelow(outer: Field, name: string): string[] | undefined {
  if (outer.name === name) return [];
  if (isWithin(name, outer.item.name)) return labelsBelow(outer.item, name);
  const key = outer.described.keys.find((each) => isWithin(name, outer.member(each).name));
  if (key === undefined) return undefined;
  const inner = outer.member(key);
  return [outer.described.member(key).label, ...(labelsBelow(inner, name) ?? [restInWords(name, inner.name)])];
}

const restInWords = (name: string, outer = ''): string =>
  inWords(
    name
      .slice(outer.length)
      .replace(/[.[\]"]+/g, ' ')
      .trim(),
  );

/** Gives a field, as the scorer names it, the labels that its schema has: "Lines › Unit price" for `lines[].unit_price`. */
export function fieldLabeller(draft: Draft): (field: string) => string {
  const rules = new MatchRules({ ...draft, match: undefined });
  return (field) => {
    if (field === TOOL_FIELD) return 'Tool choice';
    if (field === WHOLE_ANSWER) return 'The answer';
    const inAnswer = labelsBelow(rules.root(), field);
    if (inAnswer) return inAnswer.join(SEPARATOR) || 'The answer';
    const tool = draft.tools.find(({ name }) => name !== answerTool(draft) && isWithin(field, name))?.name;
    const inTool = tool && labelsBelow(rules.root(tool), field);
    return tool && inTool ? [inWords(tool), ...inTool].join(SEPARATOR) : restInWords(field);
  };
}

/** The labels of the answer's own fields that no compared field lies in. An agent's tools are not listed. */
export function uncomparedLabels(draft: Draft, compared: string[]): string[] {
  if (compared.includes(WHOLE_ANSWER) || (!draft.output.enabled && draft.tools.length !== 1)) return [];
  const root = new MatchRules({ ...draft, match: undefined }).root();
  return root.described.keys
    .filter((key) => !compared.some((field) => isWithin(field, root.member(key).name)))
    .map((key) => root.described.member(key).label);
}
