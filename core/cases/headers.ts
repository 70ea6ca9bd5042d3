import type { Draft } from '../draft/draft.ts';
import { columnKey, placeholdersIn } from '../draft/placeholders.ts';
import { readJson } from '../json/parse.ts';
import { describePointer, type Path, toPointer } from '../json/pointer.ts';
import { Described } from '../schema/described.ts';

const DOTTED = /^\s*expected\s*(?=[.[]|$)/i;
const WORD_BEFORE = /^\s*(?:expected|expect(?![a-z])|[([]expect(?:ed)?[)\]])[\s_:.-]*/i;
const WORD_AFTER = /[\s_:.([-]{1,8}expect(?:ed)?[\s)\]]*$/i;
const STEP = /\[\s*(\d+)\s*\]|\[("(?:[^"\\]|\\.)*")\]|\.([^.[]+)/g;
/** A schema that refers to itself has fields without end. */
const MAX_FIELDS = 5000;
const MAX_FIELD_DEPTH = 8;

/** Whether a header is written as a path, such as `expected.lines[0].sku`. */
export const isPathHeader = (name: string): boolean => DOTTED.test(name);

/** A header in words, without the "expected" or "expect" at its start or end. Undefined if it has neither. */
function withoutExpected(header: string): string | undefined {
  const spaced = header.replace(/^(\s*[Ee]xpect)(?=[A-Z][a-z])|([a-z\d])(?=Expect(?:ed)?\s*$)/, '$& ');
  const word = [WORD_BEFORE, WORD_AFTER].find((pattern) => pattern.test(spaced));
  return word && spaced.replace(word, '');
}

/** What a header says besides "expected". */
export const namedBy = (header: string): string =>
  isPathHeader(header) ? header.replace(DOTTED, '').replace(/^\./, '') : (withoutExpected(header) ?? header);

/** Any header that starts or ends with "expected" holds right answers, unless it is in words and a prompt uses it. */
export function expectedColumnTest(draft: Draft): (name: string) => boolean {
  const inputs = new Set(placeholdersIn(draft).map(columnKey));
  return (name) => isPathHeader(name) || (withoutExpected(name) !== undefined && !inputs.has(columnKey(name)));
}

/** The schema whose values the cases are about: the output's, or else the first tool's. */
export const answerSchema = ({ output, tools }: Draft): Described =>
  Described.of(readJson(output.enabled ? output.schema : (tools[0]?.schema ?? '')));

/** A place in the answer, in the schema's own spelling. */
export type Place = { path: Path; described: Described };

export function headerFor(path: Path): string {
  const place = describePointer(toPointer(path));
  return `expected${place === '' || place.startsWith('[') ? '' : '.'}${place}`;
}

function follow(steps: string, root: Described): Place | undefined {
  const path: (string | number)[] = [];
  let described = root;
  for (const [, index, quoted, plain = ''] of steps.matchAll(STEP)) {
    const written = quoted ? String(readJson(quoted)) : plain.trim();
    const { keys, types, isMap } = described;
    const may = (type: string): boolean => types.length === 0 || types.includes(type);
    const isIndex = index !== undefined || (/^\d+$/.test(written) && types.includes('array'));
    const key = keys.includes(written) ? written : keys.find((name) => columnKey(name) === columnKey(written));
    if (!(isIndex ? may('array') : key !== undefined || isMap || (keys.length === 0 && may('object'))))
      return undefined;
    path.push(isIndex ? Number(index ?? written) : (key ?? written));
    described = isIndex ? described.items(Number(index ?? written)) : described.member(key ?? written).described;
  }
  return { path, described };
}

const letters = (text: string): string => columnKey(text).replace(/[^\p{L}\p{M}\p{N}]/gu, '');

/** `names` has the key and the title of each object member on the way to it. A list stands for its first item. */
type Field = Place & { names: string[][] };

function fieldsOf(root: Described): Field[] {
  const fields: Field[] = [{ path: [], described: root, names: [] }];
  for (const { path, described, names } of fields) {
    if (path.length >= MAX_FIELD_DEPTH || fields.length > MAX_FIELDS) break;
    if (described.types.includes('array')) fields.push({ path: [...path, 0], described: described.items(0), names });
    for (const key of described.keys) {
      const member = described.member(key);
      const own = [...new Set([key, member.label].map(letters))].filter(Boolean);
      fields.push({ path: [...path, key], described: member.described, names: [...names, own] });
    }
  }
  return fields.filter(({ path }) => typeof path.at(-1) === 'string');
}

/** Whether `words` spell out the last of `names`: all of them, or with `isWhole` off any number. */
function spells(words: string, names: string[][], isWhole: boolean): boolean {
  if (words === '') return !isWhole || names.length === 0;
  return (names.at(-1) ?? []).some(
    (name) => words.endsWith(name) && spells(words.slice(0, -name.length), names.slice(0, -1), isWhole),
  );
}

/** The place that a header names, by its path or in words: "Expected City", "Expected Supplier City", or a title. */
export function placeOf(header: string, root: Described): Place | { problem: string } {
  const nothing = `The column \`${header}\` names nothing in the schema.`;
  if (isPathHeader(header)) return follow(header.replace(DOTTED, ''), root) ?? { problem: nothing };
  const rest = withoutExpected(header) ?? header;
  const direct = follow(`.${rest}`, root);
  if (direct && root.keys.includes(String(direct.path[0]))) return direct;
  const words = letters(rest);
  const named = words ? fieldsOf(root).filter(({ names }) => spells(words, names, false)) : [];
  const whole = named.filter(({ names }) => spells(words, names, true));
  const fields = whole.length > 0 ? whole : named;
  const [field, another] = fields;
  if (!field)
    return (
      (root.isMap && direct) || {
        problem: `${nothing} Name it \`expected.\` and the field’s path, or take “expected” out of its name.`,
      }
    );
  const choices = fields.slice(0, 3).map(({ path }) => `\`${headerFor(path)}\``);
  if (another) return { problem: `The column \`${header}\` could be ${choices.join(' or ')}. Rename it.` };
  return field.path.includes(0)
    ? { problem: `The column \`${header}\` names a field in a list. Say which item, as in ${choices[0]}.` }
    : field;
}
