import { type Parsed, parseJson } from '../json/parse.ts';
import type { JsonNode } from '../json/tree.ts';
import { exceedsBytes, LIMITS } from '../limits.ts';
import type { RawFinding } from './rule.ts';
import { duplicateFindings, duplicateKey } from './text/duplicate-key.ts';
import { limit, tooLarge } from './text/limit.ts';
import { syntax, syntaxFindings } from './text/syntax.ts';

export type ReadText = {
  /** Undefined if the text could not be read to its end. */
  root: JsonNode | undefined;
  rawFindings: RawFinding[];
  /** Whether the text can be sent as it is. */
  isJson: boolean;
};

/** A tool's schema starts three levels into its request. */
export const REQUEST_DEPTH = LIMITS.schemaDepth + 3;

export function readText(text: string, kind: 'schema' | 'request'): ReadText {
  const [bytes, depth] =
    kind === 'schema' ? [LIMITS.schemaBytes, LIMITS.schemaDepth] : [LIMITS.requestBytes, REQUEST_DEPTH];
  if (exceedsBytes(text, bytes))
    return { root: undefined, isJson: false, rawFindings: [{ rule: limit, details: tooLarge(kind, bytes) }] };
  const parsed: Parsed = parseJson(text, depth);
  const rule = parsed.error?.cause === 'depth' ? limit : syntax;
  const rawFindings: RawFinding[] = syntaxFindings(parsed).map((details) => ({ rule, details }));
  const isJson = rawFindings.length === 0;
  if (parsed.error) return { root: undefined, rawFindings, isJson };
  for (const details of duplicateFindings(parsed)) rawFindings.push({ rule: duplicateKey, details });
  return { root: parsed.root, rawFindings, isJson };
}
