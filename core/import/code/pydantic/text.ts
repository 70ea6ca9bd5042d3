/** Python's `inspect.cleandoc`. */
export function cleanDocstring(text: string): string {
  const expandTabs = (line: string): string =>
    line.split('\t').reduce((before, after) => before + ' '.repeat(8 - (before.length % 8)) + after);
  const [first = '', ...rest] = text.split('\n').map(expandTabs);
  const indents = rest.map((line) => line.search(/[^ ]/)).filter((indent) => indent >= 0);
  const margin = indents.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  const lines = [first.trimStart(), ...rest.map((line) => line.slice(margin))];
  return lines.slice(Math.max(0, lines.findIndex(Boolean)), lines.findLastIndex(Boolean) + 1).join('\n');
}

/** Python's `str.title`. */
const titleCase = (name: string): string =>
  name.replace(/(\p{Cased})(\p{Cased}*)/gu, (_, first, rest) => first.toUpperCase() + rest.toLowerCase());

export const titleOf = (name: string): string => titleCase(name).replaceAll('_', ' ').trim();

const toPascal = (name: string): string => titleCase(name).replace(/(?<=[\dA-Za-z])_(?=[\dA-Z])/g, '');

function toCamel(name: string): string {
  if (/^[a-z][A-Za-z\d]*$/.test(name) && !/\d[a-z]/.test(name)) return name;
  return toPascal(name).replace(/^_*[A-Z]/, (start) => start.toLowerCase());
}

const toSnake = (name: string): string =>
  name.replace(/(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-z\d])(?=[A-Z])|(?<=[a-z])(?=\d)/g, '_').toLowerCase();

export const ALIAS_GENERATORS = new Map([
  ['to_camel', toCamel],
  ['to_pascal', toPascal],
  ['to_snake', toSnake],
]);
