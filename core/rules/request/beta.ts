import { BETA_HEADER, betasIn, isObsoleteBeta } from '../../api/betas.ts';
import type { Patch } from '../../json/patch.ts';
import { type Path, valueAt } from '../../json/pointer.ts';
import { asArray, asObject, asString, type Json, type JsonObject } from '../../json/value.ts';
import { DOCUMENTED, INFERRED, observed } from '../evidence.ts';
import type { RequestRule } from '../rule.ts';

const isCompaction = (edits: Json): boolean =>
  asArray(edits).some((edit) => asString(asObject(edit).type)?.startsWith('compact_'));

const NEEDS: { path: Path; beta: string; feature?: string; when?: (value: Json) => boolean }[] = [
  { path: ['thinking', 'block_binding'], beta: 'thinking-binding-controls-2026-08-01' },
  {
    path: ['thinking', 'display'],
    beta: 'thinking-display-titles-2026-12-01',
    feature: 'Showing thinking as `titles`',
    when: (display) => display === 'titles',
  },
  { path: ['output_config', 'task_budget'], beta: 'task-budgets-2026-03-13' },
  { path: ['resumption'], beta: 'resumption-2026-10-08' },
  { path: ['server_timeout_minutes'], beta: 'resumption-2026-10-08' },
  { path: ['context_management', 'edits'], beta: 'compact-2026-01-12', feature: 'Compaction', when: isCompaction },
];

/** Another date is another version of the same beta. */
const undated = (name: string): string => name.replace(/-\d{4}-\d\d-\d\d$/, '');

const needsOf = (body: JsonObject): typeof NEEDS =>
  NEEDS.filter(({ path, when }) => {
    const value = valueAt(body, path) ?? undefined;
    return value !== undefined && (when?.(value) ?? true);
  });

/** The header is no part of the body, so only a draft can apply this. */
const setHeader = (value: string[]): Patch => [{ path: [BETA_HEADER], value }];

const OBSOLETE = {
  evidence: observed(undefined, 'https://github.com/vercel/ai/issues/10981'),
  message: 'Structured outputs need no beta, and Vertex has rejected the old one. Remove it.',
};

export const beta: RequestRule = {
  name: 'beta',
  severity: 'warning',
  summary:
    'Some fields need a beta in the `anthropic-beta` header; where only the body is checked, that is a hint. Vertex has rejected the old structured-outputs beta. `betas` is an SDK’s option and no field of the body, and `anthropic_beta` is a field on Vertex only.',
  evidence: DOCUMENTED.messages,
  example: { body: { anthropic_beta: ['structured-outputs-2025-11-13'] } },
  check({ body, betas, isFirstParty }, report) {
    const named = [...(betas ?? []), ...betasIn(body.betas)].map(undated);
    const inBody = betasIn(body.anthropic_beta);
    for (const { path, beta: name, feature = `\`${path.join('.')}\`` } of needsOf(body)) {
      if (named.includes(undated(name))) continue;
      const aside = inBody.includes(name) ? ' `anthropic_beta` in the body may not be enough.' : '';
      report({
        at: path,
        severity: betas ? 'warning' : 'hint',
        message: `${feature} needs the beta \`${name}\` in the \`${BETA_HEADER}\` header.${aside}`,
        fix: betas && { title: 'Add the beta', safe: false, patch: setHeader([...betas, name]) },
      });
    }

    for (const key of isFirstParty ? ['betas', 'anthropic_beta'] : ['betas']) {
      if (body[key] === undefined) continue;
      const patch = betas && [{ path: [key] }, ...setHeader(betasIn([...betas, ...betasIn(body[key])]))];
      report({
        at: [key],
        mark: 'key',
        evidence: INFERRED,
        message:
          key === 'betas'
            ? `An SDK sends \`betas\` as the \`${BETA_HEADER}\` header. It is not a body field.`
            : `\`anthropic_beta\` is Vertex’s. The Claude API takes betas in the \`${BETA_HEADER}\` header.`,
        fix: patch && { title: 'Move them to the header', safe: false, patch },
      });
    }

    if (isFirstParty || body.output_format) return;
    const obsolete = betas?.find(isObsoleteBeta);
    if (betas && obsolete) {
      report({
        ...OBSOLETE,
        at: [BETA_HEADER],
        api: `Unexpected value(s) \`${obsolete}\` for the \`${BETA_HEADER}\` header.`,
        fix: { title: 'Remove the beta', safe: true, patch: setHeader(betas.filter((name) => !isObsoleteBeta(name))) },
      });
    }
    const index = asArray(body.anthropic_beta).findIndex((name) => isObsoleteBeta(asString(name) ?? ''));
    const path = ['anthropic_beta', index];
    if (index >= 0) report({ ...OBSOLETE, at: path, fix: { title: 'Remove the beta', safe: true, patch: [{ path }] } });
  },
};
