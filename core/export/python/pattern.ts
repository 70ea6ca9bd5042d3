import { parsePattern } from '../../pattern/parse.ts';

/** What Pydantic's default engine, Rust's, refuses or reads otherwise. A compiled pattern runs on Python's own. */
export const needsPythonEngine = (pattern: string): boolean =>
  /\(\?<?[=!]|\\[1-9<>]|\[[^\]]*(?:\[|\\[wsd]-|-\\[wsd]|--|&&|\\b)|\{\d{3}|,\d{3,}\}|[{}]/.test(
    pattern.replace(/\{\d{1,2}(?:,\d{0,2})?\}|\\[pP]\{[^}]*\}|\\[{}\\]/g, ''),
  );

/** A JSON Schema pattern as Python writes it, or undefined if neither of Pydantic's engines would take it. */
export function pythonPattern(pattern: string): string | undefined {
  const escapes = pattern.match(/\\./gs) ?? [];
  const isForeign = escapes.some((each) => /[a-zA-Z]/.test(each) && !/[bBdDsSwWfnrtvuxpP]/.test(each));
  const lacks = needsPythonEngine(pattern) && /\\[pPu]\{|\\[wsd]-[^\]]|[^[]-\\[wsd]/.test(pattern);
  if ('error' in parsePattern(pattern) || isForeign || lacks || /\[\^?\]/.test(pattern)) return undefined;
  return pattern.replace(/(?<!\\)\(\?<(?=\w)/g, '(?P<');
}
