import { type Failure, type Mismatch, mismatched, within } from './failure.ts';

function merge(keyword: string, mismatches: (Mismatch | undefined)[]): Failure {
  const options = new Set(mismatches.flatMap((mismatch) => mismatch?.options ?? []));
  return mismatched(keyword, mismatches[0]?.value, [...options]);
}

function nearest(failures: Failure[]): Failure {
  const best = failures.reduce((a, b) => (b.distance < a.distance ? b : a));
  const ambiguous = failures.some(
    ({ distance, respelling }) => distance === best.distance && respelling !== best.respelling,
  );
  return ambiguous ? { ...best, ambiguous } : best;
}

/** Of the failures of a union's branches, the one that its author most likely wants to hear about. */
export function closestFailure(keyword: string, failures: Failure[]): Failure {
  const undecided = failures.find((failure) => failure.unchecked);
  if (undecided) return undecided;
  const rightKind = failures.filter((failure) => !failure.mismatch);
  if (rightKind.length === 0) {
    return merge(
      keyword,
      failures.map((failure) => failure.mismatch),
    );
  }
  const rightTag = rightKind.filter((failure) => !failure.tag);
  if (rightTag.length > 0) return nearest(rightTag);
  const tags = rightKind.map((failure) => failure.tag);
  const step = tags[0]?.step;
  if (step === undefined || tags.length === 1 || tags.some((tag) => tag?.step !== step)) return nearest(rightKind);
  const merged = merge(keyword, tags);
  // Still a wrong discriminator in the eyes of an enclosing union.
  return { ...(within(step, merged) as Failure), tag: { ...(merged.mismatch as Mismatch), step } };
}
