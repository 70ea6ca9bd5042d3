export const DRAFT_FILE_EXTENSION = '.formwork.yaml';

export const isDraftFileName = (path: string): boolean => /\.formwork\.ya?ml$/i.test(path);

/** `NAME` of `folder/NAME.formwork.yaml`. */
export const stemOf = (path: string): string => path.replace(/^.*\/|(?:\.formwork)?\.ya?ml$/gi, '');
