import type { ImportOptions } from './found.ts';

/** Files that were dropped or picked together, by name. A browser does not tell their folders. */
export type Files = Record<string, string>;

/** `.common` and `billing.common` are one module, seen from inside its package and from outside. */
function isSameModule(one: string, other: string): boolean {
  const [a = '', b = ''] = [one, other].map((path) => `/${path.replace(/^(?:\.\.\/)+/, '')}`);
  return /(?<!__init__)\.py$/.test(one) && (a.endsWith(b) || b.endsWith(a));
}

/** Serves an import by its file's name. That cannot tell two folders' index files apart, so each name serves one path. */
export function readerOf(files: Files): NonNullable<ImportOptions['readFile']> {
  const served = new Map<string, string>();
  return async (path) => {
    const name = path.replace(/^.*\//, '');
    const known = served.get(name) ?? path;
    if (!Object.hasOwn(files, name) || (known !== path && !isSameModule(known, path))) return undefined;
    served.set(name, path.length > known.length ? path : known);
    return files[name];
  };
}

const IMPORTED =
  /^[ \t]*(?:from|import)[ \t]+([\w.]+)(?:[ \t]+import[ \t]+([\w, ]+))?|(?:from|require\()\s*["'](\.[^"'\n]*)["']/gm;

/** The file to start from: one that no other imports and that imports the most. A package's index comes last. */
export function entryOf(files: Files): string | undefined {
  const stemOf = (name: string): string => name.replace(/\.\w+$/, '');
  const words = new Map(
    Object.entries(files).map(([name, text]) => {
      const paths = [...text.matchAll(IMPORTED)].flatMap((match) => match.slice(1).join(' '));
      return [name, paths.flatMap((path) => [...path.split(/[\s,./]+/), stemOf(path.trim().replace(/^.*\//, ''))])];
    }),
  );
  const names = Object.keys(files).filter(
    (name) => !/^(?:__init__|index)\./.test(name) || /messages\./.test(files[name] ?? ''),
  );
  const imports = (from: string, name: string): boolean =>
    from !== name && (words.get(from) ?? []).includes(stemOf(name));
  const rank = (name: string): number =>
    names.filter((other) => imports(name, other)).length -
    (names.some((other) => imports(other, name)) ? names.length : 0);
  return names.toSorted((a, b) => rank(b) - rank(a))[0] ?? Object.keys(files)[0];
}
