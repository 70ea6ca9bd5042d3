import { type Adapter, adaptSchema } from '../adapt/adapter.ts';
import { findModel } from '../api/models.ts';
import { readJson } from '../json/parse.ts';
import { pretty, stringify } from '../json/stringify.ts';
import { equal, type Json } from '../json/value.ts';
import { estimateCost } from '../reply/cost.ts';
import { exampleBody } from '../rules/example.ts';
import { placeName } from '../wording.ts';
import type { SetupTarget } from './doctor.ts';
import { ENCODING_EXAMPLES } from './encoding-examples.ts';
import { readProbe } from './probe.ts';

export type EncodingProbe = {
  name: string;
  model: string;
  location: string;
  request: string;
  adapter: Adapter;
  answer: Json;
};
/** An answer must restore to be `invalid`, and be valid to be `wrong`. */
export type EncodingResult = {
  verdict: 'right' | 'wrong' | 'invalid' | 'not restored' | 'refused' | 'inconclusive';
  note?: string;
};

/** Leaves room for thinking, which some models cannot switch off. */
const MAX_TOKENS = 2000;
/** Well above each probe's prompt and schema, with what the API adds for structured outputs. */
const MAX_INPUT_TOKENS = 2000;
const INSTRUCTION = 'Extract the data from this text. Give only what it states.';

/** A small task for each of Fit's encodings, as the adapter sends it. */
export function encodingProbes({ model, location }: SetupTarget): EncodingProbe[] {
  return ENCODING_EXAMPLES.map(({ name, schema, fit, text, answer }) => {
    const adapter = adaptSchema(schema, { model, fit });
    const body = {
      max_tokens: MAX_TOKENS,
      messages: [{ role: 'user', content: `${INSTRUCTION}\n\n${text}` }],
      ...(findModel(model)?.efforts.includes('low') && { output_config: { effort: 'low' } }),
    };
    const request = pretty(exampleBody({ schema: adapter.schema as Json, body }));
    return { name, model, location, request, adapter, answer };
  });
}

/** In US dollars, if every answer ran to its limit; undefined for a model with no known price. */
export function highestCost({ model, location }: SetupTarget, calls: number): number | undefined {
  const usage = { input: MAX_INPUT_TOKENS, output: MAX_TOKENS, cacheRead: 0, cacheWrite: 0 };
  const each = estimateCost(usage, { model, location, target: 'vertex' });
  return each && each * calls;
}

export function judgeEncoding(probe: EncodingProbe, reply: { status: number; body: string }): EncodingResult {
  const { outcome, diagnosis } = readProbe({ ...probe, ...reply });
  const { kind, title, apiMessage = title, output, text } = diagnosis;
  if (outcome === 'refused' && (kind === 'schema-rejected' || kind === 'too-complex'))
    return { verdict: 'refused', note: apiMessage };
  if (kind === 'invalid-json' || kind === 'enforcement-failed')
    return { verdict: 'not restored', note: `${title}. The model wrote: ${output?.json ?? text ?? ''}` };
  if (!output || (kind !== 'ok' && kind !== 'mismatch')) return { verdict: 'inconclusive', note: title };

  const written = readJson(output.json);
  const value = probe.adapter.restore(written) as Json;
  const [violation] = probe.adapter.validate(value);
  const wrote = `The model wrote: ${stringify(written)}`;
  if (violation)
    return {
      verdict: violation.keyword === 'restore' ? 'not restored' : 'invalid',
      note: `At ${placeName(violation.pointer)}: ${violation.message} ${wrote}`,
    };
  if (!equal(value, probe.answer))
    return { verdict: 'wrong', note: `It restores to ${stringify(value)}, and should be ${stringify(probe.answer)}.` };
  // A model that ignores the encoding and writes the original form shows nothing about it.
  return kind === 'ok'
    ? { verdict: 'right' }
    : { verdict: 'invalid', note: `It breaks the schema that was sent. ${wrote}` };
}
