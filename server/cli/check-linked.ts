import { DEFAULT_MODEL } from '../../core/api/models.ts';
import type { Linked } from '../../core/import/found.ts';
import { listed } from '../../core/import/notes.ts';
import { MAX_REACHED } from '../../core/import/openapi.ts';
import { toPath } from '../../core/json/pointer.ts';
import type { JsonNode } from '../../core/json/tree.ts';
import type { Json } from '../../core/json/value.ts';
import { tooComplex } from '../../core/rules/budget/too-complex.ts';
import type { Options } from '../../core/rules/check-text.ts';
import { SchemaDocument } from '../../core/rules/document.ts';
import { INFERRED } from '../../core/rules/evidence.ts';
import { toFinding } from '../../core/rules/finding.ts';
import { inspectSchemas } from '../../core/rules/inspect.ts';
import { BUDGET_RULES } from '../../core/rules/registry.ts';
import type { Finding, RuleInfo } from '../../core/rules/rule.ts';
import { rootReference } from '../../core/rules/schema/root-reference.ts';
import { toolRoot } from '../../core/rules/schema/tool-root.ts';
import { pluralize } from '../../core/wording.ts';

type Located = { finding: Finding; schema?: string; node?: JsonNode };

/** What these find depends on which component is the root. */
const ABOUT_THE_ROOT = new Set<RuleInfo>([...BUDGET_RULES, toolRoot, rootReference]);

/** Checks components that each reach many others. One at a time, with all that it reaches, would take quadratic time. */
export function checkLinked(linked: Linked, { model = DEFAULT_MODEL, use = 'output' }: Options): Located[] {
  const findingsOf = (schema: Json, isAboutRoot: boolean): Finding[] =>
    inspectSchemas([new SchemaDocument(schema, { use, strict: true, model, path: [] })], model)
      .rawFindings.filter(({ rule }) => ABOUT_THE_ROOT.has(rule) === isAboutRoot)
      .map((raw) => toFinding(raw));

  const shared = findingsOf(linked.schema, false).flatMap((finding) => {
    const path = toPath(finding.pointer);
    if (path[0] !== '$defs') return [];
    const pointer = finding.pointer.replace(/^\/\$defs\/[^/]*/, '');
    return { finding: { ...finding, pointer }, schema: String(path[1]), node: linked.nodeAt?.(path) };
  });
  const own = linked.members.flatMap(({ name, schema, nodeAt }) =>
    findingsOf(schema, true)
      .filter(({ severity }) => severity === 'error')
      .map((finding) => ({ finding, schema: name, node: nodeAt?.(toPath(finding.pointer)) })),
  );
  const names = linked.members.map(({ name }) => name);
  const message = `More than ${MAX_REACHED} others are reached from ${pluralize(names.length, 'component')}, which is likely too complex to send: ${listed(names)}. For the totals of one, check it with --name.`;
  const finding: Finding = { rule: tooComplex.name, severity: 'warning', pointer: '', message, evidence: INFERRED };
  return [...shared, ...own, { finding, schema: names[0], node: linked.members[0]?.nodeAt?.([]) }];
}
