export const DRAFT_FILE_EXTENSION = '.formwork.yaml';

/** A browser numbers a second download, as in `a.formwork (1).yaml`. */
export const isDraftFileName = (path: string): boolean => /\.formwork(?: ?\(\d+\))?\.ya?ml$/i.test(path);

export const isZipName = (path: string): boolean => /\.zip$/i.test(path);

export const holdsDraftFile = (files: { name: string }[]): boolean =>
  files.some(({ name }) => isDraftFileName(name) || isZipName(name));

/** `NAME` of `folder/NAME.formwork.yaml`. */
export const stemOf = (path: string): string => path.replace(/^.*\/|(?:\.formwork)?\.ya?ml$/gi, '');
