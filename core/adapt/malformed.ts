import type { Json } from '../json/value.ts';
import { SchemaDocument } from '../rules/document.ts';
import type { Problem, Report } from '../rules/rule.ts';
import { invalidSchema } from '../rules/schema/invalid-schema.ts';
import { isDescriptive } from '../schema/subset.ts';

/** `binding` are meant to limit the answer, so that to pass over one would let wrong answers through. */
export type Malformed = { binding: Problem[]; harmless: Problem[] };

function kindOf({ site, at = [] }: Report): keyof Malformed | 'older spelling' {
  const keyword = String(at[0]);
  const value = site?.schema[keyword];
  if (keyword.startsWith('exclusiveM') && typeof value === 'boolean') return 'older spelling';
  if (isDescriptive(keyword)) return 'harmless';
  const onlyRepeats = Array.isArray(value) && value.every((name) => typeof name === 'string');
  return keyword === 'required' && (value === false || onlyRepeats) ? 'harmless' : 'binding';
}

/** Of a schema's problems, those about keywords whose values no draft allows. */
export function malformedAmong(problems: Problem[]): Malformed {
  const found: Malformed = { binding: [], harmless: [] };
  for (const problem of problems) {
    if (problem.rule !== invalidSchema || !problem.report.site) continue;
    const kind = kindOf(problem.report);
    if (kind !== 'older spelling') found[kind].push(problem);
  }
  return found;
}

/** Runs the one rule that it takes, as the full check would cost as much as adapting. */
export function malformedIn(schema: Json, model: string): Malformed {
  const document = new SchemaDocument(schema, { use: 'output', strict: false, model, path: [] });
  const problems: Problem[] = [];
  const note = (report: Report): void => void problems.push({ rule: invalidSchema, report, document });
  for (const site of document.sites)
    for (const keyword of site.keys) invalidSchema.keyword?.(site, keyword, note, document);
  return malformedAmong(problems);
}
