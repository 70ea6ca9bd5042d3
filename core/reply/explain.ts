import { readJson } from '../json/parse.ts';
import { toPointer } from '../json/pointer.ts';
import { asObject } from '../json/value.ts';
import { readerOf } from '../schema/validate/answer-reader.ts';
import { assemble, isEventStream } from './assemble.ts';
import { type Content, contentOf } from './content.ts';
import type { Answer, Diagnosis } from './diagnosis.ts';
import type { Context } from './exchange.ts';

/** What was pasted comes without its request, or with one that may not be the one that was sent. */

const NOT_CHECKED = 'Without the request, its schemas are not known.';
const NOT_FOUND =
  'Formwork’s checker sees no such error in this request. Either another one was sent, or its rules are out of date here.';

export const contentIn = (body: string): Content =>
  contentOf(isEventStream(body) ? assemble(body) : { message: asObject(readJson(body)), inputs: new Map() }, true);

/** Readers that take any JSON. Whether JSON output was on is told from the answer. */
export function anyReaders(body: string): Context['readerFor'] {
  const isJson = /^\s*(?:\{|\[\s*[{["])/.test(contentIn(body).json ?? '');
  return (tool) => (tool !== undefined || isJson ? readerOf(true) : undefined);
}

/** Takes back all that a diagnosis says about a request that is not at hand. */
export function withoutRequest(diagnosis: Diagnosis): Diagnosis {
  const { kind, cause, apiMessage } = diagnosis;
  const actions = diagnosis.actions?.filter(({ type }) => type !== 'show' && type !== 'more-tokens');
  const plain = { ...diagnosis, disagreement: undefined, actions };
  if (kind === 'ok' || kind === 'tool-call') {
    if (cause === 'suspect') return { ...plain, title: 'Complete, but a value looks corrupted' };
    const title = `${kind === 'ok' ? 'Complete' : 'Ended with a tool call'}, but not checked against a schema`;
    return { ...plain, cause: 'unchecked', title, detail: NOT_CHECKED };
  }
  return kind === 'bad-request' && !cause && apiMessage
    ? { ...plain, remedy: 'Change the field that the message names.' }
    : plain;
}

/** `pointer` is the place in the request that the diagnosis is about. */
export type Explanation = { diagnosis: Diagnosis; pointer?: string };

export function againstRequest(diagnosis: Diagnosis): Explanation {
  const { kind, apiMessage = '', disagreement, actions } = diagnosis;
  const isRejected = kind === 'schema-rejected' || kind === 'bad-request' || kind === 'feature-unavailable';
  if (isRejected && disagreement) return { diagnosis: { ...diagnosis, disagreement: NOT_FOUND } };
  const field = isRejected ? /^([a-z_][\w.]*): /.exec(apiMessage)?.[1] : undefined;
  const named = field && toPointer(field.split('.').filter((step) => step !== 'custom'));
  return { diagnosis, pointer: actions?.find((action) => action.type === 'show')?.pointer ?? named };
}

/** What is wrong with the values of an answer and its tool calls. */
export const marksIn = ({ output, calls = [] }: Diagnosis): Answer['violations'] =>
  [...(output ? [output] : []), ...calls].flatMap(({ violations, suspects = [] }) => [...violations, ...suspects]);
