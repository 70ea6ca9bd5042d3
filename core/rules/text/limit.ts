import { megabytes } from '../../limits.ts';
import { INFERRED } from '../evidence.ts';
import type { FindingDetails, RuleInfo } from '../rule.ts';

export const limit: RuleInfo = {
  name: 'limit',
  severity: 'error',
  summary:
    'Formwork reads a schema of up to 2 MB and 128 levels of JSON (64 nested objects), and a request of up to 30 MB, which is Vertex’s own limit.',
  evidence: INFERRED,
};

export function tooLarge(kind: string, bytes: number): FindingDetails {
  return {
    message: `The ${kind} is larger than ${megabytes(bytes)}, which is the limit.`,
    range: { start: 0, end: 1 },
  };
}
