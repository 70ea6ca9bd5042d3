import { asArray, asObject, type Json } from '../json/value.ts';

export function isNotebook(value: Json | undefined): boolean {
  const { cells, nbformat } = asObject(value);
  return Array.isArray(cells) && (nbformat !== undefined || cells.some((cell) => 'cell_type' in asObject(cell)));
}

/** Cell magics whose body is still Python. */
const OTHER_LANGUAGE = /^\s*%%(?!time|capture|writefile)/;

/** The code cells as one program, without magics and shell lines. */
export function codeOfNotebook(notebook: Json | undefined): string {
  return asArray(asObject(notebook).cells)
    .map(asObject)
    .filter((cell) => cell.cell_type === 'code')
    .map(({ source }) => (Array.isArray(source) ? source.join('') : String(source ?? '')))
    .filter((code) => !OTHER_LANGUAGE.test(code))
    .map((code) => `${code.replace(/^([ \t]*)(?:%%?[a-z]|![^=]).*/gm, '$1pass').trimEnd()}\n`)
    .join('');
}
