import { parseJson, syntaxProblem } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import { asArray, entriesOf, isObject, type Json } from '../json/value.ts';
import { pluralize } from '../wording.ts';
import { excerpt, type OnSkipped, type RowStore, type Table, TableError } from './grid.ts';
import { isPathHeader } from './headers.ts';

/** The column of a member of an expected object. */
export const memberColumn = (name: string, key: string): string =>
  `${name}${/^[^.[\]]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`}`;

/** Only expected values spread into columns, and there null is a value of its own. */
function cellsOf(name: string, value: Json): [string, string][] {
  const isExpected = isPathHeader(name);
  if (isExpected && isObject(value) && entriesOf(value).length > 0)
    return entriesOf(value).flatMap(([key, member]) => cellsOf(memberColumn(name, key), member));
  return [[name, typeof value === 'string' ? value : value === null && !isExpected ? '' : stringify(value)]];
}

/** Each piece but the last ends with a line. A JSON list must be one piece. */
export function fromJsonLines(first: string, later: Iterable<string>, onSkipped: OnSkipped, store: RowStore): Table {
  const indexes = new Map<string, number>();
  function add(value: Json | undefined, place: string): void {
    if (!isObject(value)) throw new TableError(`${place} is not a JSON object.`);
    const row: string[] = [];
    for (const [name, cell] of entriesOf(value).flatMap(([key, member]) => cellsOf(key, member))) {
      const index = indexes.get(name) ?? indexes.size;
      indexes.set(name, index);
      row[index] = cell;
    }
    store.add(row);
  }
  const comments: string[] = [];
  let number = 0;
  function addLines(text: string): void {
    for (const line of text.replace(/\n$/, '').split('\n')) {
      number++;
      if (/^\s*(?:$|#|\/\/)/.test(line)) continue;
      const parsed = parseJson(line);
      const problem = syntaxProblem(parsed);
      if (problem) throw new TableError(`Line ${number} is not JSON. ${problem.message}`);
      add(parsed.root?.value, `Line ${number}`);
    }
  }
  function addPiece(text: string): void {
    for (const [comment] of text.matchAll(/^[ \t]*(?:#|\/\/).*/gm)) comments.push(comment);
    const whole = number === 0 ? parseJson(text) : undefined;
    if (!whole || syntaxProblem(whole) || !Array.isArray(whole.root?.value)) addLines(text);
    else for (const [index, value] of asArray(whole.root.value).entries()) add(value, `Item ${index + 1}`);
  }
  addPiece(first);
  for (const piece of later) addPiece(piece);
  if (comments.length > 0) onSkipped(`Skipped ${pluralize(comments.length, 'comment line')}: ${excerpt(comments)}.`);
  const columns = [...indexes.keys()];
  return { columns, rows: store.rows((row) => columns.map((_, index) => row[index] ?? '')) };
}
