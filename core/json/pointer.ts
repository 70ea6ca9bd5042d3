import { getOwn, isObject, type Json } from './value.ts';

export type Path = readonly (string | number)[];

export function childPointer(pointer: string, step: string | number): string {
  const needsEscape = typeof step === 'string' && (step.includes('~') || step.includes('/'));
  return `${pointer}/${needsEscape ? step.replaceAll('~', '~0').replaceAll('/', '~1') : step}`;
}

export function toPointer(path: Path): string {
  return path.reduce<string>(childPointer, '');
}

export function toPath(pointer: string): string[] {
  const steps = pointer.split('/').slice(1);
  return pointer.includes('~') ? steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~')) : steps;
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (const step of path) {
    if (Array.isArray(value)) value = /^\d+$/.test(String(step)) ? value[Number(step)] : undefined;
    else value = isObject(value) ? getOwn(value, String(step)) : undefined;
  }
  return value;
}

/** A place in a value as people write it: `items[3].note`. */
export function describePointer(pointer: string): string {
  const steps = toPath(pointer).map((step) => {
    if (/^\d+$/.test(step)) return `[${step}]`;
    return /^[\p{L}_$][\p{L}\d_$-]*$/u.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
  });
  return steps.join('').replace(/^\./, '');
}

/** The field that a place belongs to, whichever item of a list it is in: `items[].note`. */
export const fieldOf = (pointer: string): string => describePointer(pointer).replace(/\[\d+\]/g, '[]');

/** A reference that is not well percent-encoded is taken as written. */
export function decodeFragment(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

/** A remark on one place in a value. */
export type Mark = { pointer: string; message: string };
