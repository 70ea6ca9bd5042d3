import { deleteRanges } from '../json/edits.ts';
import { applyPatch } from '../json/patch.ts';
import { reprint } from '../json/reprint.ts';
import { exceedsBytes, LIMITS } from '../limits.ts';
import type { Site } from '../schema/walk.ts';
import { type CheckInput, inspectText, type TextInspection } from './check-text.ts';
import { locator } from './finding.ts';
import type { Finding, RawFinding } from './rule.ts';
import { invalidSchema } from './schema/invalid-schema.ts';

export type Fixed = { text: string; applied: Finding[] };

/** One fix can reveal another finding, as when a merged object turns out to be open. */
const MAX_ROUNDS = 12;

/** Applies the chosen fixes that can go together, and returns those it applied. */
function applyFixes(
  text: string,
  { root, documents }: TextInspection,
  all: RawFinding[],
): { text: string; done: RawFinding[] } {
  const deletions = all.filter(({ details }) => details.fix?.deletes);
  if (deletions.length > 0 || !root) {
    return {
      text: deleteRanges(
        text,
        deletions.flatMap(({ details }) => details.fix?.deletes ?? []),
      ),
      done: deletions,
    };
  }
  // A patch may move or remove a schema, so patches go one at a time and first.
  const patched = all.find(({ details }) => details.fix?.patch);
  if (patched)
    return { text: reprint(text, root, applyPatch(root.value, patched.details.fix?.patch ?? [])), done: [patched] };

  // Malformed keywords go first, because the other rules may have misread the schema that holds them.
  const repairs = all.filter(({ rule }) => rule === invalidSchema);
  const chosen = repairs.length > 0 ? repairs : all;
  const done = chosen.filter(({ details }) => !details.fix?.reshapes);
  const reshaped = new Set<Site | undefined>();
  // Children before parents, and each schema once, so that a reshaping sees the work done inside it.
  for (const raw of chosen.filter(({ details }) => details.fix?.reshapes).reverse()) {
    if (!reshaped.has(raw.details.site)) done.push(raw);
    reshaped.add(raw.details.site);
  }
  for (const { details } of done) details.fix?.rewrite?.();
  const value = applyPatch(
    root.value,
    documents.map(({ usage, root: schema }) => ({ path: usage.path, value: schema })),
  );
  return { text: reprint(text, root, value), done };
}

/** Applies every fix that `wanted` picks, again and again until none is left. */
export function fixAll(
  original: string,
  subject: CheckInput,
  wanted: (finding: Finding, raw: RawFinding) => boolean,
): Fixed {
  let text = original;
  let applied: Finding[] = [];
  for (let round = 0; round < MAX_ROUNDS; ) {
    const inspection = inspectText(text, subject);
    const findings = fixable(text, inspection);
    const chosen = [...findings].filter(([raw, finding]) => wanted(finding, raw)).map(([raw]) => raw);
    if (chosen.length === 0) break;
    const result = applyFixes(text, inspection, chosen);
    // A text past the limit could be neither checked nor sent.
    if (
      result.text === text ||
      exceedsBytes(result.text, subject.kind === 'schema' ? LIMITS.schemaBytes : LIMITS.requestBytes)
    )
      break;
    text = result.text;
    applied = applied.concat(result.done.map((raw) => findings.get(raw) as Finding));
    if (!result.done[0]?.details.fix?.patch) round++;
  }
  return { text, applied };
}

/** Applies the fix of one finding, which is known by its rule and place. */
export function fixOne(text: string, subject: CheckInput, { rule, range }: Pick<Finding, 'rule' | 'range'>): string {
  const inspection = inspectText(text, subject);
  const match = [...fixable(text, inspection)].find(
    ([, finding]) => finding.rule === rule && finding.range?.start === range?.start,
  );
  return match ? applyFixes(text, inspection, [match[0]]).text : text;
}

function fixable(text: string, { root, rawFindings }: TextInspection): Map<RawFinding, Finding> {
  const locate = locator(text, root);
  return new Map(
    rawFindings.filter(({ details }) => details.fix && !details.fix.location).map((raw) => [raw, locate(raw)]),
  );
}

/** What Fix all applies. It leaves hints, which are matters of taste, and renames, which break the code that reads the answer. */
export const fixAllFilter =
  (unsafe: boolean) =>
  ({ severity, fix }: Finding): boolean =>
    severity !== 'hint' && !fix?.renames && (unsafe || fix?.safe === true);
