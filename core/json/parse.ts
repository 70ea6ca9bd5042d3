import type { Duplicate, JsonNode, Range } from './tree.ts';
import { type Json, type JsonObject, numberFrom, setOwn, startsWithDigit } from './value.ts';

export type JsonError = Range & { message: string; cause: 'syntax' | 'end' | 'depth' };
export type Extra = Range & { kind: 'comment' | 'trailing comma' };

export type Parsed = {
  /** After an error, what was read up to it. */
  root: JsonNode | undefined;
  error: JsonError | undefined;
  /** The path of the value that was being read when the error came. */
  openPath: (string | number)[];
  /** Not JSON, but plain in meaning, so reading goes on. */
  extras: Extra[];
  duplicates: Duplicate[];
};

export const MAX_PARSED_DEPTH = 512;
/** Each costs a search of its object. */
const MAX_DUPLICATES = 1000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in strings
const STRING_STOP = /["\\\u0000-\u001f]/g;
const ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;
const CUT_ESCAPE = /\\(?:u[0-9a-fA-F]{0,3})?$/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?(?![\w.])/y;
const WORD = /[\w.+-]+|./suy;
const COMMENT = /\/\/[^\r\n]*|\/\*.*?\*\//sy;
const LITERALS: Record<string, [string, Json]> = { t: ['true', true], f: ['false', false], n: ['null', null] };
const recentKeys: string[] = new Array(2048).fill('');
const STOP = Symbol('stop');

class Parser {
  private at: number;
  /** Until a key needs the care of `setOwn`, none before or beside it does. */
  private hasOddKeys = false;
  readonly result: Parsed = { root: undefined, error: undefined, openPath: [], extras: [], duplicates: [] };
  /** Containers that are still open, so that a cut text keeps what it had. */
  private readonly open: JsonNode[] = [];

  constructor(
    private readonly text: string,
    private readonly maxDepth: number,
  ) {
    this.at = text.charCodeAt(0) === 0xfeff ? 1 : 0;
  }

  parse(): Parsed {
    try {
      this.value(undefined, undefined, 0, 0);
      this.skip();
      if (this.at < this.text.length) this.unexpected('the end of the text');
    } catch (thrown) {
      if (thrown !== STOP) throw thrown;
      for (const node of this.open) node.end = this.at;
    }
    return this.result;
  }

  private fail(message: string, end: number, cause: JsonError['cause'] = 'syntax'): never {
    this.result.error = { message, cause, start: Math.max(Math.min(this.at, end - 1), 0), end };
    throw STOP;
  }

  private unexpected(wanted: string): never {
    const { text, at } = this;
    if (at >= text.length) this.fail(`The text ends where ${wanted} should be.`, text.trimEnd().length, 'end');
    if (text.startsWith('```', at)) this.fail('This is a Markdown fence. Keep only the JSON inside it.', at + 3);
    WORD.lastIndex = at;
    const word = WORD.exec(text)?.[0] ?? '';
    const advice = /['‘’“”]/.test(word) ? ' JSON uses straight double quotes.' : '';
    const shown = /[\p{C}\p{Z}]/u.test(word)
      ? `the invisible character U+${word.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`
      : `\`${word.slice(0, 40)}\``;
    const cause = at + word.length === text.length && wanted === 'a value' && /\w|-/.test(word) ? 'end' : 'syntax';
    this.fail(`Expected ${wanted} but found ${shown}.${advice}`, at + word.length, cause);
  }

  /** Moves past white space and comments, and returns the code of the character that follows. */
  private skip(): number {
    const { text } = this;
    for (let at = this.at; ; ) {
      // Reading past the end, even once, makes the engine give up its fast code for this loop.
      const code = at < text.length ? text.charCodeAt(at) : -1;
      if (code === 32 || code === 10 || code === 13 || code === 9) {
        at++;
        continue;
      }
      this.at = at;
      if (code !== 47) return code;
      COMMENT.lastIndex = at;
      if (!COMMENT.test(text)) return code;
      this.result.extras.push({ kind: 'comment', start: at, end: COMMENT.lastIndex });
      at = COMMENT.lastIndex;
    }
  }

  /** A string that the text cuts short is returned as far as it goes, with the error set. */
  private string(): string {
    const { text } = this;
    const start = this.at;
    let escaped = false;
    for (let at = start + 1; ; at = ESCAPE.lastIndex) {
      STRING_STOP.lastIndex = at;
      at = STRING_STOP.test(text) ? STRING_STOP.lastIndex - 1 : text.length;
      const code = text.charCodeAt(at);
      if (code === 34) {
        this.at = at + 1;
        return escaped ? JSON.parse(text.slice(start, at + 1)) : text.slice(start + 1, at);
      }
      escaped = true;
      ESCAPE.lastIndex = at;
      if (ESCAPE.test(text)) continue;
      CUT_ESCAPE.lastIndex = at;
      if (at === text.length || CUT_ESCAPE.test(text)) {
        this.result.error = { message: 'The text ends inside a string.', cause: 'end', start, end: text.length };
        this.at = text.length;
        return JSON.parse(`${text.slice(start, at)}"`);
      }
      if (code === 10 || code === 13)
        this.fail('This string is not closed on its line. Write a line break as `\\n`.', at);
      this.at = at;
      if (code !== 92) this.fail('A tab or control character in a string must be escaped, as in `\\t`.', at + 1);
      this.fail(`\`${text.slice(at, at + 2)}\` is not a JSON escape. Write a backslash as \`\\\\\`.`, at + 2);
    }
  }

  /** Keys repeat, and a string that has been a key before is much cheaper to use as one than a fresh slice. */
  private key(): string {
    const { text, at } = this;
    const slot = (text.charCodeAt(at + 1) * 961 + text.charCodeAt(at + 2) * 31 + text.charCodeAt(at + 4)) & 2047;
    const known = recentKeys[slot];
    if (known !== undefined && text.charCodeAt(at + known.length + 1) === 34 && text.startsWith(known, at + 1)) {
      this.at += known.length + 2;
      return known;
    }
    const key = this.string();
    if (key.length < 32 && this.at - at === key.length + 2) recentKeys[slot] = key;
    return key;
  }

  private scalar(): Json {
    const { text, at } = this;
    const literal = LITERALS[text.charAt(at)];
    if (literal && text.startsWith(literal[0], at)) {
      this.at += literal[0].length;
      return literal[1];
    }
    NUMBER.lastIndex = at;
    if (!NUMBER.test(text)) this.unexpected('a value');
    this.at = NUMBER.lastIndex;
    const digits = text.slice(at, this.at);
    return digits.length < 5 ? Number(digits) : numberFrom(digits);
  }

  private value(
    parent: JsonNode | undefined,
    key: string | undefined,
    keyStart: number,
    keyEnd: number,
    mayRepeat = false,
  ): void {
    const code = this.skip();
    const start = this.at;
    const isContainer = code === 123 || code === 91;
    const value = code === 34 ? this.string() : code === 123 ? {} : code === 91 ? [] : this.scalar();
    const node: JsonNode = {
      start,
      end: this.at,
      value,
      children: isContainer ? [] : undefined,
      key,
      keyStart: key === undefined ? start : keyStart,
      keyEnd: key === undefined ? start : keyEnd,
    };
    if (!parent) this.result.root = node;
    else {
      parent.children?.push(node);
      if (key === undefined) (parent.value as Json[]).push(value);
      else {
        const object = parent.value as JsonObject;
        if (mayRepeat && Object.hasOwn(object, key)) this.noteDuplicate(parent.children ?? [], node);
        this.hasOddKeys ||= startsWithDigit(key) || key === '__proto__';
        if (this.hasOddKeys) setOwn(object, key, value);
        else object[key] = value;
      }
    }
    if (isContainer) this.container(node, code + 2);
    else if (this.result.error) throw STOP;
  }

  private noteDuplicate(members: JsonNode[], member: JsonNode): void {
    if (this.result.duplicates.length >= MAX_DUPLICATES) return;
    const index = members.findLastIndex((other) => other !== member && other.key === member.key);
    const [earlier = member, next = member] = members.slice(index, index + 2);
    this.result.duplicates.push({ member, earlier, next, path: [...this.result.openPath] });
  }

  private container(node: JsonNode, closer: number): void {
    if (this.open.push(node) > this.maxDepth) {
      this.fail(`The text is nested more than ${this.maxDepth} levels deep, which is the limit.`, this.at + 1, 'depth');
    }
    this.at++;
    const path = this.result.openPath;
    // A bit for each key so far. Looking a key up is slow, and only one whose bit is set can be a repeat.
    let seen = 0;
    for (let index = 0, code = this.skip(); code !== closer; index++) {
      if (closer === 93) {
        path.push(index);
        this.value(node, undefined, 0, 0);
      } else {
        if (code !== 34) this.unexpected('a property name in double quotes');
        const keyStart = this.at;
        const key = this.key();
        if (this.result.error) throw STOP;
        const keyEnd = this.at;
        path.push(key);
        if (this.skip() !== 58) this.unexpected('`:`');
        this.at++;
        const bit = 1 << (((key ? key.charCodeAt(key.length - 1) : 0) + 5 * key.length) % 30);
        this.value(node, key, keyStart, keyEnd, (seen & bit) !== 0);
        seen |= bit;
      }
      path.pop();
      code = this.skip();
      if (code === closer) break;
      if (code !== 44) this.unexpected(closer === 93 ? '`,` or `]`' : '`,` or `}`');
      const comma = this.at++;
      code = this.skip();
      if (code === closer) this.result.extras.push({ kind: 'trailing comma', start: comma, end: comma + 1 });
    }
    node.end = ++this.at;
    this.open.pop();
  }
}

/** Reads JSON into one ordered, lossless tree with offsets, whose nodes also hold their values. */
export function parseJson(text: string, maxDepth: number = MAX_PARSED_DEPTH): Parsed {
  return new Parser(text, maxDepth).parse();
}

/** The first thing that keeps a parsed text from being plain JSON. */
export function syntaxProblem({ error, extras }: Parsed): (Range & { message: string }) | undefined {
  const [extra] = extras;
  return error ?? (extra && { ...extra, message: `JSON does not allow a ${extra.kind}.` });
}

/** The lossless value of a text, or undefined if the text is not JSON. */
export function readJson(text: string): Json | undefined {
  const parsed = parseJson(text);
  return syntaxProblem(parsed) ? undefined : parsed.root?.value;
}
