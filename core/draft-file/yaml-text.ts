import { stringify } from '../json/stringify.ts';
import { entriesOf, isObject, isScalar, type Json } from '../json/value.ts';

const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Surrogate}\u2028\u2029\ufeff\ufffe\uffff]/gu;
/** Words that YAML 1.1, which many tools still read, or 1.2 takes for something other than text. */
const KEYWORD = /^(?:y|n|yes|no|on|off|true|false|null)$/i;
const MAX_FLOW_LENGTH = 72;

const isPrintable = (text: string): boolean => text.search(UNPRINTABLE) < 0;

function canBePlain(text: string, isInFlow: boolean): boolean {
  if (!/^[\p{L}_$/(]/u.test(text) || KEYWORD.test(text) || !isPrintable(text)) return false;
  return !/[\n\t]|:(?:\s|$)|\s#|\s$/.test(text) && !(isInFlow && /[,[\]{}:?]/.test(text));
}

/** Text on one line. `style` is that of the value that it replaces. */
export function lineOf(text: string, isInFlow: boolean, style = 'PLAIN'): string {
  if (!style.startsWith('QUOTE') && canBePlain(text, isInFlow)) return text;
  const prefersSingle = style === 'QUOTE_SINGLE' || (style !== 'QUOTE_DOUBLE' && text.includes('"'));
  if (prefersSingle && isPrintable(text) && !text.includes('\n')) return `'${text.replaceAll("'", "''")}'`;
  return JSON.stringify(text).replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function flowOf(value: Json, isInFlow = true, style?: string): string {
  if (typeof value === 'string') return lineOf(value, isInFlow, style);
  if (isScalar(value)) return stringify(value);
  if (Array.isArray(value)) return `[${value.map((item) => flowOf(item)).join(', ')}]`;
  const members = membersOf(value).map(([key, member]) => `${lineOf(key ?? '', true)}: ${flowOf(member)}`);
  return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
}

/** The items of a list have no key. */
export type Member = [key: string | undefined, value: Json];

export function membersOf(value: Json): Member[] {
  if (Array.isArray(value)) return value.map((item) => [undefined, item]);
  return isObject(value) ? entriesOf(value).filter(([, member]) => member !== undefined) : [];
}

/** Text as a `|` block, unless its white space would need more than that. */
export function literalOf(text: string, indent: number): string | undefined {
  if (!isPrintable(text) || !/^\S/.test(text) || !/\S[ \t]*\n?$/.test(text) || /^[ \t]+$/m.test(text)) return undefined;
  const lines = text.replace(/\n$/, '').split('\n');
  return [text.endsWith('\n') ? '|' : '|-', ...lines.map((line) => line && ' '.repeat(indent) + line)].join('\n');
}

/** What follows the colon or dash of an entry that is indented by `indent`. */
export function valueText(value: Json, indent: number, isItem: boolean): string {
  if (typeof value === 'string')
    return ` ${(value.includes('\n') && literalOf(value, indent + 2)) || lineOf(value, false)}`;
  const members = membersOf(value);
  const isShortList = Array.isArray(value) && value.every(isScalar) && flowOf(value).length <= MAX_FLOW_LENGTH;
  if (members.length === 0 || isShortList) return ` ${flowOf(value)}`;
  const block = members.map((member) => entryText(member, indent + 2)).join('\n');
  return isItem ? ` ${block.trimStart()}` : `\n${block}`;
}

/** YAML allows a longer key only after `?`. */
const MAX_KEY_LENGTH = 1000;

export function entryText([key, value]: Member, indent: number): string {
  const margin = ' '.repeat(indent);
  const name = key === undefined ? undefined : lineOf(key, false);
  const head = name === undefined ? '-' : name.length > MAX_KEY_LENGTH ? `? ${name}\n${margin}:` : `${name}:`;
  return margin + head + valueText(value, indent, key === undefined);
}

export const yamlOf = (value: Json): string =>
  membersOf(value)
    .map((member) => `${entryText(member, 0)}\n`)
    .join('');
