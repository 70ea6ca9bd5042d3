import { SCENARIOS, type Scenario } from '../../core/api/scenarios.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { schemasOfDraft } from '../../core/draft/schemas.ts';

export type Outcome = { id: Scenario; label: string; needs?: string };

/** What a draft must have before the simulator can produce this scenario. */
function missingFor(scenario: Scenario, draft: Draft): string | undefined {
  if (scenario === 'tool-call' || scenario === 'parallel-calls') return draft.tools.length > 0 ? undefined : 'a tool';
  if (scenario === 'invalid-json' || scenario === 'mismatch') return draft.output.enabled ? undefined : 'JSON output';
  const hasEnum = scenario !== 'enum-case' || schemasOfDraft(draft).some(({ text }) => text.includes('"enum"'));
  return hasEnum ? undefined : 'an enum';
}

export const outcomesFor = (draft: Draft): Outcome[] =>
  (Object.keys(SCENARIOS) as Scenario[]).map((id) => ({ id, label: SCENARIOS[id], needs: missingFor(id, draft) }));
