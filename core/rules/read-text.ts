import { type Parsed, parseJson } from '../json/parse.ts';
import type { JsonNode } from '../json/tree.ts';
import { exceedsBytes, LIMITS } from '../limits.ts';
import type { Problem } from './rule.ts';
import { duplicateKey, duplicateReports } from './text/duplicate-key.ts';
import { limit, tooLarge } from './text/limit.ts';
import { syntax, syntaxReports } from './text/syntax.ts';

export type ReadText = {
  /** Undefined if the text could not be read to its end. */
  root: JsonNode | undefined;
  problems: Problem[];
  /** Whether the text can be sent as it is. */
  isJson: boolean;
};

/** A tool's schema starts three levels into its request. */
export const REQUEST_DEPTH = LIMITS.schemaDepth + 3;

export function readText(text: string, kind: 'schema' | 'request'): ReadText {
  const [bytes, depth] =
    kind === 'schema' ? [LIMITS.schemaBytes, LIMITS.schemaDepth] : [LIMITS.requestBytes, REQUEST_DEPTH];
  if (exceedsBytes(text, bytes))
    return { root: undefined, isJson: false, problems: [{ rule: limit, report: tooLarge(kind, bytes) }] };
  const parsed: Parsed = parseJson(text, depth);
  const rule = parsed.error?.cause === 'depth' ? limit : syntax;
  const problems: Problem[] = syntaxReports(parsed).map((report) => ({ rule, report }));
  const isJson = problems.length === 0;
  if (parsed.error) return { root: undefined, problems, isJson };
  for (const report of duplicateReports(parsed)) problems.push({ rule: duplicateKey, report });
  return { root: parsed.root, problems, isJson };
}
