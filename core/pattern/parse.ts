import { type AST, RegExpParser, RegExpSyntaxError } from '@eslint-community/regexpp';

/** `index` is where the parser stopped, which may be just past the fault. */
export type PatternError = { message: string; index: number; cause: 'syntax' | 'depth' };
/** `unicode` says whether the tree was read under the `u` flag, where a character is a code point. */
export type Pattern = { tree: AST.Pattern; unicode: boolean };
export type ParsedPattern = Pattern | { error: PatternError };

const parser = new RegExpParser({ ecmaVersion: 2025 });

/** The parser would take more, but not all that walks its tree. */
const MAX_GROUP_DEPTH = 200;
const TOO_DEEP: ParsedPattern = { error: { message: 'Groups are nested too deeply', index: 0, cause: 'depth' } };

function isTooDeep(source: string): boolean {
  let depth = 0;
  for (const [token] of source.matchAll(/\\.|\[(?:\\.|[^\]\\])*\]?|[()]/gs)) {
    if (token === '(' && ++depth > MAX_GROUP_DEPTH) return true;
    if (token === ')') depth--;
  }
  return false;
}

function parseAs(source: string, unicode: boolean): ParsedPattern {
  try {
    return { tree: parser.parsePattern(source, 0, source.length, { unicode }), unicode };
  } catch (thrown) {
    if (!(thrown instanceof RegExpSyntaxError)) throw thrown;
    // The parser's message quotes the whole pattern ahead of the reason.
    const message = thrown.message.slice(thrown.message.lastIndexOf(': ') + 2);
    return { error: { message, index: Math.min(thrown.index, source.length), cause: 'syntax' } };
  }
}

/** JSON Schema asks for the `u` flag, but real schemas hold escapes such as `\-` that only the legacy syntax allows. */
export function parsePattern(source: string): ParsedPattern {
  if (source.length > MAX_GROUP_DEPTH && isTooDeep(source)) return TOO_DEEP;
  const parsed = parseAs(source, true);
  return 'tree' in parsed ? parsed : parseAs(source, false);
}
