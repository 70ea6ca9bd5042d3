import { parseJson, syntaxProblem } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import { asArray, entriesOf, isObject, type Json } from '../json/value.ts';
import { pluralize } from '../wording.ts';
import { excerpt, type OnSkipped, type Table, TableError } from './grid.ts';
import { isPathHeader } from './headers.ts';

/** The column of a member of an expected object. */
export const memberColumn = (name: string, key: string): string =>
  `${name}${/^[^.[\]]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`}`;

export function fromJsonLines(text: string, onSkipped: OnSkipped): Table {
  const comments = text.match(/^[ \t]*(?:#|\/\/).*/gm) ?? [];
  if (comments.length > 0) onSkipped(`Skipped ${pluralize(comments.length, 'comment line')}: ${excerpt(comments)}.`);
  const whole = parseJson(text);
  const isList = !syntaxProblem(whole) && Array.isArray(whole.root?.value);
  const lines: [number, Json | undefined][] = isList
    ? asArray(whole.root?.value).map((value, index) => [index + 1, value])
    : text.split(/\r\n?|\n/).flatMap((line, index) => {
        const parsed = /^\s*(?:$|#|\/\/)/.test(line) ? undefined : parseJson(line);
        const problem = parsed && syntaxProblem(parsed);
        if (problem) throw new TableError(`Line ${index + 1} is not JSON. ${problem.message}`);
        return parsed ? [[index + 1, parsed.root?.value]] : [];
      });
  // Only expected values spread into columns, and there null is a value of its own.
  const cells = (name: string, value: Json): [string, string][] => {
    const isExpected = isPathHeader(name);
    if (isExpected && isObject(value) && entriesOf(value).length > 0)
      return entriesOf(value).flatMap(([key, member]) => cells(memberColumn(name, key), member));
    return [[name, typeof value === 'string' ? value : value === null && !isExpected ? '' : stringify(value)]];
  };
  const records = lines.map(([number, value]) => {
    if (!isObject(value)) throw new TableError(`${isList ? 'Item' : 'Line'} ${number} is not a JSON object.`);
    return new Map(entriesOf(value).flatMap(([name, member]) => cells(name, member)));
  });
  const columns = [...new Set(records.flatMap((record) => [...record.keys()]))];
  return { columns, rows: records.map((record) => columns.map((name) => record.get(name) ?? '')) };
}
