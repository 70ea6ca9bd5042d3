import { parser as javascript } from '@lezer/javascript';
import { parser as python } from '@lezer/python';
import { childrenOf, findAll, type Node, Source } from './code/syntax.ts';
import { unescaped } from './escapes.ts';
import { type Failed, failed, failedAt } from './found.ts';
import { jsonNumber, readTranslated, type Values } from './json.ts';
import { withLf } from './notes.ts';

const STRING = /^(?:Continued|Format|Template)?String$/;
const QUOTED = /^([a-z]*)('''|"""|['"`])(.*)\2$/is;
const WORD = /^[-+]?[\p{L}\d_$.]+/u;
const PYTHON_WORDS = new Map(Object.entries({ True: 'true', False: 'false', None: 'null' }));
const NON_JSON_SPACE = /[^\S\n]|\\(?=\n)/g;

const notPlain = (source: Source, { from }: Node): Failed => {
  const word = WORD.exec(source.text.slice(from))?.[0];
  return failedAt(`\`${word}\` is not a plain value, and no code is run. Write its value there.`, source.text, from);
};

/** Python joins strings that stand side by side, and comments may come between them. */
function stringJson(source: Source, node: Node): string | Failed {
  let value = '';
  for (const piece of node.name === 'ContinuedString' ? childrenOf(node) : [node]) {
    const [, prefix = '', quote, inner = ''] = QUOTED.exec(source.of(piece)) ?? [];
    const error = (message: string): Failed => failedAt(message, source.text, piece.from);
    if (!quote || piece.lastChild?.type.isError) return error('This string is not closed.');
    if ((/f/i.test(prefix) && /[{}]/.test(inner)) || piece.getChild('Interpolation'))
      return error('This string has values put into it, which takes running the code. Write them out.');
    value += /r/i.test(prefix) ? inner : unescaped(inner, quote);
  }
  return JSON.stringify(value) + (node.getChild('Comment') ? '/**/' : '');
}

/** Rewrites each token as JSON on the same line. Whatever it leaves as written, the JSON parser accepts or reports. */
function translate(source: Source, allowsRest: boolean): Values | Failed {
  const { text } = source;
  let [json, copied, depth, hasStarted, hasPythonWords] = ['', 0, 0, false, false];
  /** A key without quotes is its own name in JavaScript, and a variable in Python. */
  let bareKey: Node | undefined;

  const tokenJson = (node: Node, written: string): string | Failed => {
    if (node.type.isSkipped && !node.type.isError) return '/**/';
    if (STRING.test(node.name)) return stringJson(source, node);
    if (written === ',') return /^[)\]}]$/.test(nextToken(node)) ? '' : written;
    if (written === '(' || written === ')') {
      const isTuple = node.parent?.name === 'TupleExpression' || node.parent?.getChild('SequenceExpression');
      if (isTuple) return written === '(' ? '[' : ']';
      return node.parent?.name === 'ParenthesizedExpression' ? '' : written;
    }
    if (!WORD.test(written)) return written.replace(NON_JSON_SPACE, ' ');
    const plain = PYTHON_WORDS.get(written) ?? (/^(?:true|false|null)$/.test(written) ? written : jsonNumber(written));
    if (nextToken(node) === ':') {
      if (plain === undefined) bareKey ??= node;
      return JSON.stringify(plain ?? written);
    }
    hasPythonWords ||= PYTHON_WORDS.has(written);
    return plain ?? notPlain(source, node);
  };

  for (const cursor = source.root.cursor(); cursor.next(cursor.to > copied); ) {
    const { node } = cursor;
    const written = source.of(node);
    const isSigned = node.name === 'UnaryExpression' && node.lastChild?.name === 'Number';
    if (!written || (node.firstChild && !STRING.test(node.name) && !isSigned)) continue;
    if (hasStarted && depth === 0 && !/^(?:[{[#]|\/[/*])/.test(written)) break;
    if (/^[{[(]$/.test(written)) [depth, hasStarted] = [depth + 1, true];
    else if (/^[}\])]$/.test(written)) depth--;
    const token = tokenJson(node, written);
    if (typeof token !== 'string') return token;
    const lineBreaks = token.includes('\n') ? '' : written.replace(/[^\n]+/g, '');
    json += text.slice(copied, node.from).replace(NON_JSON_SPACE, ' ') + token + lineBreaks;
    copied = node.to;
  }
  if (hasPythonWords && bareKey) return notPlain(source, bareKey);
  json += text.slice(copied).replace(/^\s*(?:as const\s*)?(?:;\s*)?$/, '');
  return readTranslated(json, bareKey ? 'as a JavaScript object' : 'as a Python dict', allowsRest);
}

function nextToken(node: Node): string {
  const cursor = node.cursor();
  for (let isMore = cursor.next(false); isMore; isMore = cursor.next())
    if (!cursor.type.isSkipped && !cursor.type.isError) return cursor.name;
  return '';
}

const firstError = ({ root }: Source): number => findAll(root, '⚠')[0]?.from ?? Infinity;

/** Reads a JavaScript object or a Python dict, without running it. If it is neither, the grammar that got further tells why. */
export function readLiteral(written: string, allowsRest = false): Values | Failed {
  const text = withLf(written);
  const spaced = text.replace(/[^\S\n]/g, ' ');
  try {
    const asJavaScript = new Source(text, javascript.configure({ top: 'SingleExpression' }), spaced);
    const values = translate(asJavaScript, allowsRest);
    if (!('kind' in values)) return values;
    const asPython = new Source(text, python, spaced);
    const others = translate(asPython, allowsRest);
    return 'kind' in others && firstError(asPython) <= firstError(asJavaScript) ? values : others;
  } catch (error) {
    return failed(`The text could not be read: ${(error as Error).message}`);
  }
}
