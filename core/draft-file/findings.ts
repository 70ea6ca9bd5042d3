import { variantDrafts, variantLetter } from '../cases/batch.ts';
import { answerSchema } from '../cases/headers.ts';
import { planBatch } from '../cases/plan.ts';
import { Scorer } from '../cases/scorer.ts';
import { runChecks } from '../checks/run.ts';
import { analyse, type DraftFinding } from '../draft/analyse.ts';
import type { Draft } from '../draft/draft.ts';
import { placeholdersIn, tableProblem } from '../draft/placeholders.ts';
import { prepareRequest } from '../draft/prepare.ts';
import { OUTPUT_ID } from '../draft/schemas.ts';
import { type Path, toPath, toPointer } from '../json/pointer.ts';
import { positionFinder } from '../json/tree.ts';
import { INFERRED } from '../rules/evidence.ts';
import { toFinding } from '../rules/finding.ts';
import type { Finding, Severity } from '../rules/rule.ts';
import { keyLocator } from './load.ts';
import type { Loaded, Place } from './loaded.ts';

/** `schema` names what the pointer starts from, where the file is source code and the line is not known. */
export type PlacedFinding = Finding & { file: string; schema?: string };

/** The key of the draft file that a part of the request comes from. */
function keyFor(draft: Draft, path: Path): Path {
  const [head = '', second] = path;
  if (head === 'anthropic-beta') return ['betas'];
  if (second === 'format' && draft.output.enabled) return ['schema'];
  if (['messages', 'system', 'tools', 'model', 'location', 'extra'].includes(String(head))) return path;
  return Object.hasOwn(draft.settings, head) ? ['settings', ...path] : path.length > 0 ? ['extra', ...path] : ['model'];
}

function requestFindings(loaded: Loaded, draft: Draft, placeOf: (key: Path) => Place): PlacedFinding[] {
  const place = (finding: DraftFinding, variant: Draft, index: number): PlacedFinding => {
    const { schemaId, patch: _, unreadPart: __, range, fix, line: ___, column: ____, ...rest } = finding;
    if (!schemaId)
      return { ...rest, ...placeOf(index > 0 ? ['variants', index - 1] : keyFor(draft, toPath(rest.pointer))) };
    const own = draft.variants?.[index - 1];
    const id = schemaId === OUTPUT_ID && own?.schema !== undefined ? own.id : schemaId;
    const tool = variant.tools.findIndex((each) => each.id === schemaId);
    const origin = loaded.schemas[id];
    if (!origin) return { ...rest, ...placeOf(['tools', tool]) };
    const text = origin.isWritable && !origin.isInline && (variant.tools[tool] ?? variant.output).schema;
    const position =
      text === false ? origin.positionOf?.(toPath(rest.pointer)) : positionFinder(text)(range?.start ?? 0);
    // The edits of a fix count in the schema's text, and not in the file's.
    const fixable = fix && origin.isWritable && index === 0 ? { ...fix, edits: [] } : undefined;
    return { ...rest, file: origin.path, ...position, schema: origin.name, fix: fixable };
  };
  const seen = new Set<string>();
  return variantDrafts(draft).flatMap((variant, index) =>
    analyse(variant, 'vertex').findings.flatMap((finding) => {
      const placed = place(finding, variant, index);
      const key = JSON.stringify([
        finding.schemaId && placed.file,
        finding.schemaId && placed.line,
        placed.pointer,
        placed.message,
      ]);
      if (seen.has(key)) return [];
      seen.add(key);
      return index > 0 ? { ...placed, message: `Variant ${variantLetter(index)}: ${placed.message}` } : placed;
    }),
  );
}

/** All that is wrong with a draft file and can be known without a call. `draft` is its draft, or that with changes. */
export async function findingsOf(loaded: Loaded, draft: Draft): Promise<PlacedFinding[]> {
  const locate = keyLocator(loaded.text);
  const placeOf = (key: Path): Place => ({ file: loaded.path, ...locate(key) });
  const findings = requestFindings(loaded, draft, placeOf);
  const add = (name: string, severity: Severity, key: Path, message: string): void => {
    if (findings.some((each) => message.endsWith(each.message))) return;
    const rule = { name, severity, summary: '', evidence: INFERRED };
    findings.push({ ...toFinding({ rule, details: { message } }), pointer: toPointer(key), ...placeOf(key) });
  };
  const tableKey = [loaded.table ? 'cases' : 'table'];
  const isSendable = variantDrafts(draft).every(
    (variant) => !prepareRequest({ ...variant, cases: undefined }, 'vertex').blocked,
  );
  const plan = isSendable ? planBatch(draft, 'vertex') : { problem: tableProblem(draft), caution: undefined };
  if (plan.problem !== undefined) add('case-table', 'error', tableKey, plan.problem);
  else if (plan.caution && draft.cases) add('case-table', 'warning', tableKey, plan.caution);
  const [unfilled] = draft.cases ? [] : placeholdersIn(draft);
  if (unfilled) add('case-table', 'hint', ['messages'], `\`{{${unfilled}}}\` has no case table to fill it.`);
  // Without a schema that can be read, every field would seem unknown.
  if (!isSendable) return findings;

  for (const problem of new Scorer({ ...draft, match: undefined }).problems)
    add('case-table', 'error', tableKey, problem);
  for (const [field, rule] of Object.entries(draft.match ?? {})) {
    const { problems, unusedRules } = new Scorer({ ...draft, cases: undefined, match: { [field]: rule } });
    for (const problem of problems) add('match-rule', 'error', ['match', field], problem);
    if (unusedRules.length > 0)
      add('match-rule', 'error', ['match', field], `The match rule for \`${field}\` doesn't match any field.`);
  }
  const [outcomes = []] = draft.checks?.length ? await runChecks(draft.checks, ['{}'], answerSchema(draft)) : [];
  for (const { name, cause, message } of outcomes)
    if (cause === 'syntax' || cause === 'field')
      add('check', 'error', ['checks', name], `The check \`${name}\` cannot be run. ${message}`);
  return findings;
}
