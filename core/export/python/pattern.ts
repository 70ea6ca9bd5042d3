import { clone, type Json } from '../../json/value.ts';
import { parsePattern } from '../../pattern/parse.ts';
import { walk } from '../../schema/walk.ts';

/** What Pydantic's default engine, Rust's, refuses or reads otherwise. A compiled pattern runs on Python's own. */
export const needsPythonEngine = (pattern: string): boolean =>
  // Rust writes out a counted `\w` for all of Unicode, which soon passes its size limit.
  (pattern.includes('\\w') && /\d\d,?\}/.test(pattern)) ||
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

/** A schema for the `jsonschema` package, which runs patterns on Python's engine. `dropped` are those that it cannot run. */
export function withPythonPatterns(original: Json): { schema: Json; dropped: string[] } {
  const schema = clone(original);
  const dropped: string[] = [];
  for (const { schema: part } of walk(schema)) {
    if (typeof part.pattern !== 'string') continue;
    const written = /\\[pPu]\{/.test(part.pattern) ? undefined : pythonPattern(part.pattern);
    if (written !== undefined) part.pattern = written;
    else {
      dropped.push(part.pattern);
      delete part.pattern;
    }
  }
  return { schema, dropped };
}
