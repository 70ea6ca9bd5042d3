import { unescaped } from './escapes.ts';
import { type Failed, failedAt } from './found.ts';
import { jsonNumber, readTranslated, type Values } from './json.ts';
import { withLf } from './notes.ts';

const GAP = /\s+|\\\n|(#[^\n]*|\/\/[^\n]*|\/\*.*?\*\/)/sy;
const OPEN_QUOTE = /([rufb]{0,2})('''|"""|['"`])/iy;
const NUMBER = /[-+]?\.?\d(?:[eE][-+]|[\w.])*/y;
const NAME = /[\p{L}_$][\p{L}\d_$.]*/uy;
const BEFORE_COLON = /\s*:/y;
const WORDS = new Map(Object.entries({ True: 'true', False: 'false', None: 'null' }));

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function closingQuote(text: string, from: number, quote: string): number | undefined {
  const spansLines = quote.length === 3 || quote === '`';
  for (let at = from; at < text.length && (spansLines || text[at] !== '\n'); at += text[at] === '\\' ? 2 : 1)
    if (text.startsWith(quote, at)) return at;
  return undefined;
}

const notPlain = (word: string, text: string, at: number): Failed =>
  failedAt(`\`${word}\` is not a plain value, and no code is run. Write its value there.`, text, at);

const lineBreaks = (text: string): string => text.replace(/[^\n]+/g, '');

/**
 * Reads a Python dict or a JavaScript object. Nothing is run: each token is written as JSON on the same line, and
 * the JSON parser judges the structure.
 */
export function readLiteral(source: string, allowsRest = false): Values | Failed {
  const text = withLf(source);
  const out: string[] = [];
  /** Round brackets make a tuple if they hold a comma or nothing, and else only group. */
  const open: { index: number; isRound: boolean; hasComma: boolean }[] = [];
  const strings: { index: number; value: string }[] = [];
  let lastString: (typeof strings)[number] | undefined;
  let lastToken = -1;
  let hasComments = false;
  let isPython = false;
  /** In JavaScript it is its own name, and in Python a variable. */
  let bareKey: { word: string; at: number } | undefined;

  for (let at = 0; at < text.length; ) {
    const gap = matchAt(GAP, text, at);
    if (gap) {
      hasComments ||= gap[1] !== undefined;
      out.push(lineBreaks(gap[0]) || ' ');
      at += gap[0].length;
      continue;
    }
    const character = text.charAt(at);
    if (open.length === 0 && lastToken >= 0 && !/[{[]/.test(character)) {
      if (!/^(?:as const)?\s*;?\s*$/.test(text.slice(at))) out.push(text.slice(at));
      break;
    }

    const [opening, prefix = '', quote = ''] = matchAt(OPEN_QUOTE, text, at) ?? [];
    if (opening) {
      const end = closingQuote(text, at + opening.length, quote);
      if (end === undefined) return failedAt('This string is not closed.', text, at);
      const inner = text.slice(at + opening.length, end);
      if ((/f/i.test(prefix) && /[{}]/.test(inner)) || (quote === '`' && inner.includes('${')))
        return failedAt('This string has values put into it, which takes running the code. Write them out.', text, at);
      // Python joins strings that stand side by side.
      if (lastString?.index !== lastToken) {
        lastString = { index: out.push('') - 1, value: '' };
        strings.push(lastString);
      }
      lastString.value += /r/i.test(prefix) ? inner : unescaped(inner);
      out.push(lineBreaks(inner));
      lastToken = lastString.index;
      at = end + quote.length;
      continue;
    }

    const word = (matchAt(NUMBER, text, at) ?? matchAt(NAME, text, at))?.[0];
    let token = character;
    if (word) {
      const plain = WORDS.get(word) ?? (/^(?:true|false|null)$/.test(word) ? word : jsonNumber(word));
      const isKey = matchAt(BEFORE_COLON, text, at + word.length) !== null;
      if (!isKey && plain === undefined) return notPlain(word, text, at);
      if (plain === undefined) bareKey ??= { word, at };
      isPython ||= WORDS.has(word) && !isKey;
      token = isKey ? JSON.stringify(plain ?? word) : (plain ?? '');
    } else if ('([{'.includes(character)) {
      open.push({ index: out.length, isRound: character === '(', hasComma: false });
      if (character === '(') token = '[';
    } else if (')]}'.includes(character)) {
      const opener = open.pop();
      if (opener?.isRound && character === ')') {
        const isTuple = opener.hasComma || lastToken === opener.index;
        token = isTuple ? ']' : '';
        if (!isTuple) out[opener.index] = '';
      }
      if (out[lastToken] === ',') out[lastToken] = '';
    } else if (character === ',') Object.assign(open.at(-1) ?? {}, { hasComma: true });
    lastToken = out.push(token) - 1;
    at += word?.length ?? 1;
  }
  if (isPython && bareKey) return notPlain(bareKey.word, text, bareKey.at);
  for (const { index, value } of strings) out[index] = JSON.stringify(value);
  const notes = hasComments ? ['The comments were left out, as JSON has none.'] : [];
  return readTranslated(out.join(''), bareKey ? 'as a JavaScript object' : 'as a Python dict', notes, allowsRest);
}
