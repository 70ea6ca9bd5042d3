import type { Json } from '../json/value.ts';
import { SchemaDocument } from '../rules/document.ts';
import type { FindingDetails, RawFinding } from '../rules/rule.ts';
import { invalidSchema } from '../rules/schema/invalid-schema.ts';
import { isDescriptive } from '../schema/subset.ts';

/** `binding` keywords are constraints, so ignoring a malformed one would let wrong answers through. */
export type Malformed = { binding: RawFinding[]; harmless: RawFinding[] };

function kindOf({ site, at = [] }: FindingDetails): keyof Malformed | 'older spelling' {
  const keyword = String(at[0]);
  const value = site?.schema[keyword];
  if (keyword.startsWith('exclusiveM') && typeof value === 'boolean') return 'older spelling';
  if (isDescriptive(keyword)) return 'harmless';
  const onlyRepeats = Array.isArray(value) && value.every((name) => typeof name === 'string');
  return keyword === 'required' && (value === false || onlyRepeats) ? 'harmless' : 'binding';
}

/** Of a schema's problems, those about keywords whose values no draft allows. */
export function malformedAmong(rawFindings: RawFinding[]): Malformed {
  const found: Malformed = { binding: [], harmless: [] };
  for (const raw of rawFindings) {
    if (raw.rule !== invalidSchema || !raw.details.site) continue;
    const kind = kindOf(raw.details);
    if (kind !== 'older spelling') found[kind].push(raw);
  }
  return found;
}

/** Runs the one rule that it takes, as the full check would cost as much as adapting. */
export function malformedIn(schema: Json, model: string): Malformed {
  const document = new SchemaDocument(schema, { use: 'output', strict: false, model, path: [] });
  const rawFindings: RawFinding[] = [];
  const note = (details: FindingDetails): void => void rawFindings.push({ rule: invalidSchema, details, document });
  for (const site of document.sites)
    for (const keyword of site.keys) invalidSchema.keyword?.(site, keyword, note, document);
  return malformedAmong(rawFindings);
}
