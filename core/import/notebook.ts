import { asArray, asObject, type Json } from '../json/value.ts';

export function isNotebook(value: Json | undefined): boolean {
  const { cells, nbformat } = asObject(value);
  return Array.isArray(cells) && (nbformat !== undefined || cells.some((cell) => 'cell_type' in asObject(cell)));
}

/** Cell magics whose body is still Python. */
const OTHER_LANGUAGE = /^\s*%%(?!time|capture|writefile)/;

const TIMED = /^([ \t]*)%time(?:it)? +(?=[^-\s])/gm;
/** A magic, a shell line or a request for help, with the lines that continue it. */
const NOT_PYTHON =
  /^([ \t]*)(?:(?:\w+ *= *)?(?:%%?[a-z]|![^=\n])|(?:pip3?|conda) install |[\w.]+\?\??$)(?:.*\\\r?\n)*.*/gm;

/** Keeps the number of lines. */
const withoutMagics = (code: string): string =>
  code.replace(TIMED, '$1').replace(NOT_PYTHON, (lines, indent) => `${indent}pass${lines.replace(/[^\n]/g, '')}`);

/** The code cells as one program, without magics and shell lines. */
export function codeOfNotebook(notebook: Json | undefined): string {
  return asArray(asObject(notebook).cells)
    .map(asObject)
    .filter((cell) => cell.cell_type === 'code')
    .map(({ source }) => (Array.isArray(source) ? source.join('') : String(source ?? '')))
    .filter((code) => !OTHER_LANGUAGE.test(code))
    .map((code) => `${withoutMagics(code).trimEnd()}\n`)
    .join('');
}
