import { pretty } from '../json/stringify.ts';
import { checkRequest } from '../rules/check-request.ts';
import { exampleBody } from '../rules/example.ts';
import { BUDGET_RULES, REQUEST_RULES, SCHEMA_RULES } from '../rules/registry.ts';
import type { SetupTarget } from './doctor.ts';
import { readProbe } from './probe.ts';

export type RuleProbe = { rule: string; model: string; location: string; request: string; expectsError: boolean };
export type ProbeResult = { verdict: 'agrees' | 'disagrees' | 'inconclusive'; note: string };

/** Each rule's own example, on the chosen model where the rule fires for it and else on the example's own. */
export function ruleProbes(site: SetupTarget): RuleProbe[] {
  return [...SCHEMA_RULES, ...BUDGET_RULES, ...REQUEST_RULES].map(({ name, example }) => {
    const body = exampleBody(example);
    const location = example.location ?? site.location;
    const firesOn = (model: string): boolean =>
      checkRequest(body, { model, location }).some(
        ({ rule, severity }) => rule === name && (severity !== 'hint' || !example.model),
      );
    const model = firesOn(site.model) ? site.model : (example.model ?? site.model);
    return {
      rule: name,
      model,
      location,
      request: pretty(body),
      expectsError: checkRequest(body, { model, location }).some(({ severity }) => severity === 'error'),
    };
  });
}

export function judgeProbe(probe: RuleProbe, reply: { status: number; body: string }): ProbeResult {
  const { outcome, diagnosis } = readProbe({ ...probe, ...reply });
  if (outcome === 'accepted')
    return probe.expectsError
      ? { verdict: 'disagrees', note: 'The API accepted what the rule calls an error.' }
      : { verdict: 'agrees', note: 'Accepted.' };
  const { kind, title, apiMessage = title } = diagnosis;
  const isAboutModel =
    probe.rule.startsWith('model-') && (kind === 'model-unavailable' || kind === 'feature-unavailable');
  const isAboutRequest = ['schema-rejected', 'too-complex', 'bad-request'].includes(kind);
  if (outcome === 'intercepted' || !(isAboutModel || isAboutRequest)) return { verdict: 'inconclusive', note: title };
  return probe.expectsError || probe.rule === 'too-complex'
    ? { verdict: 'agrees', note: apiMessage }
    : { verdict: 'disagrees', note: `The API rejected what the rule lets pass: ${apiMessage}` };
}
