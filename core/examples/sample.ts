import { partsOf } from '../cases/compared-drafts.ts';
import { type Draft, newId } from '../draft/draft.ts';
import { fillPlaceholders, withRow, withSelectedRow } from '../draft/placeholders.ts';
import type { Prepared } from '../draft/prepare.ts';
import { stringify } from '../json/stringify.ts';
import type { Json } from '../json/value.ts';
import type { Diagnosis } from '../reply/diagnosis.ts';
import type { Sent } from '../run/read.ts';
import type { RawReply, Run } from '../run/run.ts';

/** An answer written for an example, in the form that the API is asked for. */
export type SampleAnswer = { output: Json } | { cutOff: string } | { calls: [tool: string, input: Json][] };

/** An example's draft, with an answer for each row of its table. */
export type Sampled = { draft: Draft; answers: SampleAnswer[] };

function messageOf(answer: SampleAnswer): Json {
  if ('calls' in answer) {
    const content = answer.calls.map(([name, input], at) => ({ type: 'tool_use', id: `sample_${at}`, name, input }));
    return { type: 'message', role: 'assistant', content, stop_reason: 'tool_use' };
  }
  const [text, stop] = 'cutOff' in answer ? [answer.cutOff, 'max_tokens'] : [stringify(answer.output), 'end_turn'];
  return { type: 'message', role: 'assistant', content: [{ type: 'text', text }], stop_reason: stop };
}

/** A sample fits the input, whichever model the draft is set to. */
const inputOf = (draft: Draft): string =>
  JSON.stringify(partsOf(fillPlaceholders({ ...draft, model: '', location: '' })));

/** Undefined unless the draft asks just what the example does. */
export function answerFor(draft: Draft, example: Sampled): SampleAnswer | undefined {
  const input = inputOf(draft);
  return example.answers.find((_, row) => inputOf(withRow(example.draft, row)) === input);
}

/** The page does both in a worker. */
type Readers = {
  prepare: (draft: Draft) => Prepared | Promise<Prepared>;
  read: (sent: Sent, reply: RawReply) => Diagnosis | Promise<Diagnosis>;
};

/** The answer is checked like any reply. It has no model, tokens, time or id, as nothing was measured. */
export async function sampleRun(whole: Draft, answer: SampleAnswer, readers: Readers): Promise<Run | undefined> {
  const draft = withSelectedRow(whole);
  const prepared = await readers.prepare(draft);
  if (prepared.blocked) return undefined;
  const { request } = prepared;
  const body = stringify(messageOf(answer));
  const reply = { status: 200, headers: [], body, eventTimes: [], totalMs: 0, simulated: true, sample: true };
  const { usage: _, ...diagnosis } = await readers.read({ draft, request }, reply);
  return { id: newId(), at: Date.now(), draft, target: 'simulator', url: '', request, reply, diagnosis };
}
