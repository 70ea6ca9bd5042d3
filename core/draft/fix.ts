import type { Target } from '../api/endpoint.ts';
import type { CheckInput } from '../rules/check-text.ts';
import { type Fixed, fixAll, fixAllFilter, fixOne } from '../rules/fix.ts';
import type { Finding } from '../rules/rule.ts';
import { analyse, type DraftFinding } from './analyse.ts';
import type { Draft } from './draft.ts';
import { patchDraft } from './patch.ts';
import { schemasOfDraft, withSchema } from './schemas.ts';

export function fixInDraft(draft: Draft, finding: DraftFinding): Draft {
  const schema = schemasOfDraft(draft).find(({ id }) => id === finding.schemaId);
  if (schema) return withSchema(draft, schema.id, fixOne(schema.text, { kind: 'schema', ...schema.options }, finding));
  return finding.fix?.location ? { ...draft, location: finding.fix.location } : patchDraft(draft, finding.patch ?? []);
}

/** With Adapt on, constraints stay, and only malformed or misspelt keywords are fixed. */
function fixMistakesOnly(
  text: string,
  subject: CheckInput & { kind: 'schema' },
  wanted: (finding: Finding) => boolean,
): Fixed {
  const typos = fixAll(
    text,
    subject,
    (finding, { details }) => details.likelyMistake === 'misspelt' && wanted(finding),
  );
  const malformed = fixAll(typos.text, { ...subject, use: 'output', strict: false }, wanted);
  return { text: malformed.text, applied: [...typos.applied, ...malformed.applied] };
}

export type FixAllResult = { draft: Draft; applied: DraftFinding[]; remaining: DraftFinding[] };

/** Fixes all the schemas. The request's own findings are choices, such as which setting to give up, so they stay. */
export function fixSchemas(original: Draft, target: Target, unsafe: boolean): FixAllResult {
  let draft = original;
  const applied = schemasOfDraft(original).flatMap(({ id, text, options }) => {
    const fix = original.adapt && options.strict ? fixMistakesOnly : fixAll;
    const fixed = fix(text, { kind: 'schema', ...options }, fixAllFilter(unsafe));
    draft = withSchema(draft, id, fixed.text);
    return fixed.applied.map((finding) => ({ ...finding, schemaId: id }));
  });
  return { draft, applied, remaining: analyse(draft, target).findings.filter(({ severity }) => severity !== 'hint') };
}
