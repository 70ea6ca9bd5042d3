import type { Mark } from '../json/pointer.ts';
import { childPointer } from '../json/pointer.ts';
import { entriesOf, isObject, type Json, type JsonObject } from '../json/value.ts';
import type { Diagnosis } from './diagnosis.ts';

/** A string of an answer, with the object that holds it. */
type Place = { text: string; key: string; parent: JsonObject };

/** `evidence` is the part that looks corrupted. Where the request has it too, the model merely copied it. */
type Damage = { evidence: string; message: string };

/** Which mark opens a quotation depends on the language, so an odd count is what leaves one open. */
const endsInQuotation = (text: string): boolean =>
  /[„“«「][^„“”«»「」"\n]{1,80}$/.test(text) && (text.match(/[„“”«»「」]/g)?.length ?? 0) % 2 === 1;

function oddEnding(text: string): string | undefined {
  const tail = text.slice(-200);
  if (/(?:[\p{L}\d.,] [([]|\p{L}（)$/u.test(tail)) return 'at an opening bracket';
  if (/<[a-z][^<>]* [a-z-]+=$/i.test(tail)) return 'where an attribute’s value should begin';
  if (/\p{L},? [\p{L}-]+[:,]? $/u.test(tail)) return 'with a space in mid-sentence';
  return endsInQuotation(text) ? 'inside a quotation' : undefined;
}

function cutAtQuotationMark({ text }: Place): Damage | undefined {
  const ending = oddEnding(text);
  if (!ending) return undefined;
  return {
    evidence: `${text.slice(-30)}\n`,
    message: `This text ends ${ending}. It was probably cut at a quotation mark that the model did not escape.`,
  };
}

const TAG = /<(\/?)([\w:-]+)(?: name="([^"<>]{1,128})"(?=>))?/g;
const CALL_TAG = /^(?:\w+:)?(?:parameter|invoke|function_calls)$/;

/** Balanced tags may be a document's own XML. A tool call's markup shows in tags that begin or end outside the string,
 * unless one stands between words, as in a sentence about XML. */
function toolMarkup({ text, key, parent }: Place): Damage | undefined {
  if (!text.includes('<')) return undefined;
  const tags = [...text.matchAll(TAG)].map(([written, slash, tag = '', name]) => ({ written, slash, tag, name }));
  const present = new Set(tags.map(({ slash, tag }) => slash + tag));
  const stray = tags.find(({ written, slash, tag, name }) =>
    slash
      ? (CALL_TAG.test(tag) || tag === key) && !present.has(tag)
      : name && CALL_TAG.test(tag) && !present.has(`/${tag}`) && !text.includes(` ${written}> `),
  );
  if (!stray) return undefined;
  const swallowed = tags.find(({ tag, name }) => name && tag.endsWith('parameter') && !Object.hasOwn(parent, name));
  const consequence = swallowed ? ` It names \`${swallowed.name}\`, whose value ended up here and is missing.` : '';
  return { evidence: stray.written, message: `This text holds the markup of a tool call.${consequence}` };
}

function replacementCharacter({ text }: Place): Damage | undefined {
  if (!text.includes('\uFFFD')) return undefined;
  return { evidence: '\uFFFD', message: 'This text holds U+FFFD, which stands for a character that was lost.' };
}

/** Code has such escapes by right: in quotes, in backticks or in a character class. */
const CODE = /"[^"\n]*"|(?<!\p{L})'[^'\n]*'|`[^`]*`|\[[^[\]\n]*\]/gu;

function literalEscape({ text }: Place): Damage | undefined {
  if (!text.includes('\\u')) return undefined;
  const [evidence] = /(?<!\\)\\u[0-9a-f]{4}/i.exec(text.replace(CODE, '')) ?? [];
  if (!evidence) return undefined;
  return {
    evidence,
    message: `This text holds the six characters \`${evidence}\` in place of the one they stand for.`,
  };
}

const MAX_SUSPECTS = 50;
const DETECTORS = [toolMarkup, replacementCharacter, literalEscape, cutAtQuotationMark];

function visitStrings(value: Json | undefined, visit: (place: Place, pointer: string) => void): void {
  const walk = (child: Json | undefined, pointer: string, key: string, parent: JsonObject): void => {
    if (typeof child === 'string') visit({ text: child, key, parent }, pointer);
    else if (Array.isArray(child))
      for (const [index, item] of child.entries()) walk(item, childPointer(pointer, index), key, parent);
    else if (isObject(child))
      for (const [name, field] of entriesOf(child)) walk(field, childPointer(pointer, name), name, child);
  };
  walk(value, '', '', {});
}

/** Strings that fit their schema and yet show a known kind of damage, which did not come from the request. */
export function findSuspects(value: Json, request: JsonObject): Mark[] {
  let input: string | undefined;
  const copied = new Map<string, boolean>();
  const isCopied = (evidence: string): boolean => {
    if (input === undefined) {
      const texts: string[] = [];
      visitStrings(request, ({ text, parent }) => parent.type !== 'base64' && texts.push(text));
      input = `${texts.join('\n')}\n`;
    }
    if (!copied.has(evidence)) copied.set(evidence, input.includes(evidence));
    return copied.get(evidence) === true;
  };
  const suspects: Mark[] = [];
  visitStrings(value, (place, pointer) => {
    for (const detect of suspects.length < MAX_SUSPECTS ? DETECTORS : []) {
      const damage = detect(place);
      if (damage && !isCopied(damage.evidence)) return void suspects.push({ pointer, message: damage.message });
    }
  });
  return suspects;
}

/** `tool` is set where the pointer leads into the input of a call to that tool. */
export type Suspect = Mark & { tool?: string };

export function suspectsIn({ output, calls = [] }: Diagnosis): Suspect[] {
  const ofCalls = calls.flatMap(({ name, suspects = [] }) => suspects.map((suspect) => ({ ...suspect, tool: name })));
  return [...(output?.suspects ?? []), ...ofCalls];
}
