import type { Target } from '../../../core/api/endpoint.ts';
import type { Baseline } from '../../../core/cases/baseline.ts';
import { measure } from '../../../core/cases/measured.ts';
import { cachingNotes, estimateBasis, planBatch, type ReadyPlan, turnsNote } from '../../../core/cases/plan.ts';
import type { BatchEnd } from '../../../core/cases/runner.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { dollars } from '../../../core/reply/cost.ts';
import { formatNumber, pluralize } from '../../../core/wording.ts';
import { fitRemedy } from '../fit-notes.ts';
import type { Resumed } from './resume.ts';
import type { RunSetup } from './setup.ts';
import { KEPT_DAYS } from './state.ts';

/** For a command that found kept answers. `paid` is the cost of those that it uses. */
export function resumeNote(
  { target, spendingLimit }: RunSetup,
  { finished, halfway, pending }: Resumed,
  paid: number,
): string {
  if (finished.length + halfway.size === 0)
    return 'The last run stopped early, but none of its answers is for these requests, so this one starts over.';
  const total = formatNumber(finished.length + pending.length);
  const begun = halfway.size > 0 ? `, and ${pluralize(halfway.size, 'conversation')} begun` : '';
  const cost = target === 'simulator' ? 'simulated' : `about ${dollars(paid)}, already paid`;
  const limit =
    pending.length > 0 && Number.isFinite(spendingLimit)
      ? ` The spending limit of ${dollars(spendingLimit)} counts only the new calls.`
      : '';
  return `Resuming where the last run stopped: ${formatNumber(finished.length)} of ${total} answers kept${begun} (${cost}).${limit} --fresh starts over.`;
}

/** About the calls that are left. Kept answers measure them best, then a baseline; `guess` rests on neither. */
export function estimateNotes(
  draft: Draft,
  target: Target,
  guess: ReadyPlan,
  { finished, pending }: Resumed,
  baseline: Baseline | undefined,
): string[] {
  const calls = pluralize(pending.length, guess.turns ? 'conversation' : 'call');
  if (target === 'simulator') return [`${calls}, simulated: no model reads the prompt.`, ...cachingNotes(guess)];
  const samples = finished.length > 0 ? finished : (baseline?.samples() ?? []);
  const measured = samples.length > 0 && planBatch(draft, target, { measurements: measure(draft, samples) });
  const plan = measured && measured.problem === undefined ? measured : guess;
  // A baseline does not record its prompt or its model.
  const proviso =
    plan.measured && finished.length === 0 ? ' That assumes a prompt and a model like the baseline’s.' : '';
  return [
    `${calls}, estimated at ${dollars((plan.cost * pending.length) / plan.calls)} (${estimateBasis(plan)}).${proviso}`,
    ...(plan.turns ? [turnsNote(plan.turns)] : []),
    ...cachingNotes(plan),
    ...(plan.caching.tone === 'saving' && !draft.cache
      ? ['Caching is off. To switch it on, set `cache: true` in a draft file.']
      : []),
  ];
}

export function endingNotes({ spendingLimit }: RunSetup, ending: BatchEnd): string[] {
  const notes: (string | undefined)[] = [];
  if (ending.cause === 'spending-limit')
    notes.push(`Stopped at the spending limit of ${dollars(spendingLimit)}. Raise it with --max-cost.`);
  if (ending.cause === 'set-up') {
    const { title, detail, apiMessage, remedy, commands = [] } = ending.diagnosis;
    notes.push(`Stopped early. ${title}.`, detail, apiMessage, fitRemedy(ending.diagnosis), remedy, ...commands);
  }
  if (ending.abandoned)
    notes.push(`Cancelled ${pluralize(ending.abandoned, 'call')} in progress, which may be billed.`);
  return notes.filter((note) => note !== undefined);
}

const NEXT_STEPS = {
  'spending-limit': 'to continue with the rest',
  stopped: 'to continue with the rest',
  'set-up': 'once that is fixed, to continue with the rest',
  error: 'once the error below is fixed, to continue with the rest',
  done: 'to retry only the calls that got no answer',
  unwritten: 'to print them, at no cost',
};

/** For a run that leaves answers behind. */
export function howToGoOn({ flags, spendingLimit }: RunSetup, cause: keyof typeof NEXT_STEPS): string {
  const command = flags.fresh ? 'the same command without --fresh' : 'the same command again';
  const more = cause === 'spending-limit' ? `, for up to ${dollars(spendingLimit)} more` : '';
  return `The answers so far are kept for ${KEPT_DAYS.answers} days. Run ${command} ${NEXT_STEPS[cause]}${more}.`;
}
