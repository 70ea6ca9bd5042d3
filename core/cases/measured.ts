import type { Draft } from '../draft/draft.ts';
import { cannedResult, withRow } from '../draft/placeholders.ts';
import { type CaseResult, gotNoAnswer, variantDrafts } from './batch.ts';
import { partsOf } from './compared-drafts.ts';
import { firstRequest, inputGuesser, textTokens } from './token-guess.ts';

export type Sample = Pick<CaseResult, 'row' | 'variant' | 'kind' | 'usage' | 'turns' | 'toolCalls' | 'simulated'>;

/** The API's counts for some calls of one variant, beside what would have been guessed. */
export type Measurement = {
  setup: string;
  request: string;
  calls: number;
  /** These three are sums over the calls. */
  input: number;
  output: number;
  guessedInput: number;
  /** The largest guess for one call. */
  largest: number;
  /** The most tokens that one call read from the cache or wrote to it. */
  cached: number;
};

/** Another model counts tokens differently, and other thinking gives answers of another length. */
const setupOf = ({ model, settings }: Draft): string =>
  JSON.stringify([model, settings.thinking?.type, settings.thinking?.budget_tokens, settings.output_config?.effort]);

function requestOf(draft: Draft): string {
  const { Schema, Prompt, Tools } = partsOf(draft);
  return JSON.stringify([Schema, Prompt, Tools]);
}

/** The samples are those of `variant`. */
export function measureVariant(variant: Draft, samples: Sample[]): Measurement | undefined {
  const prepared = firstRequest(variant, 'vertex');
  if (prepared.blocked) return undefined;
  const guess = inputGuesser(variant, prepared.request);
  const sums = { calls: 0, input: 0, output: 0, guessedInput: 0, largest: 0, cached: 0 };
  for (const sample of samples) {
    const { row, usage, turns = 1, toolCalls = [] } = sample;
    if (!usage || usage.unbilled || gotNoAnswer(sample)) continue;
    sums.calls += turns;
    sums.input += usage.input;
    sums.output += usage.output;
    sums.cached = Math.max(sums.cached, (usage.cacheRead + usage.cacheWrite) / turns);
    let input = guess(row);
    for (let turn = 0; turn < turns; turn++) {
      sums.guessedInput += input;
      sums.largest = Math.max(sums.largest, input);
      const tool = toolCalls[turn]?.name;
      const result = tool && cannedResult(withRow(variant, row), tool);
      input += usage.output / turns + textTokens(result?.length ?? 0);
    }
  }
  return sums.calls > 0 ? { setup: setupOf(variant), request: requestOf(variant), ...sums } : undefined;
}

/** What the real calls of a batch or a single run say about later ones. Simulated calls say nothing. */
export const measure = (draft: Draft, samples: Sample[]): Measurement[] =>
  variantDrafts(draft).flatMap(
    (each, index) =>
      measureVariant(
        each,
        samples.filter(({ variant, simulated }) => variant === index && !simulated),
      ) ?? [],
  );

/** `isEdited`: the calls had another prompt, schema or tools. `output` and `cached` are those of one call. */
export type Calibration = {
  calls: number;
  isEdited: boolean;
  output: number;
  cached: number;
  input(guess: number): number;
};

export function calibrate(variant: Draft, measurements: Measurement[]): Calibration | undefined {
  const alike = measurements.filter(({ setup }) => setup === setupOf(variant));
  if (alike.length === 0) return undefined;
  const request = requestOf(variant);
  const same = alike.filter((measurement) => measurement.request === request);
  const used = same.length > 0 ? same : alike;
  const sum = (key: 'calls' | 'input' | 'output' | 'guessedInput'): number =>
    used.reduce((total, measurement) => total + measurement[key], 0);
  const ratio = sum('input') / sum('guessedInput');
  const largest = Math.max(...used.map((measurement) => measurement.largest));
  return {
    calls: sum('calls'),
    isEdited: same.length === 0,
    output: sum('output') / sum('calls'),
    cached: Math.max(0, ...same.map(({ cached }) => cached)),
    // A short prompt's error is mostly fixed overhead, which must not be multiplied up for a long one.
    input: (guess) => Math.min(guess, largest) * ratio + Math.max(guess - largest, 0),
  };
}
