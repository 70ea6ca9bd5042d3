import { deepStrictEqual } from 'node:assert';
import { Stream } from '@anthropic-ai/sdk/core/streaming';
import { MessageStream } from '@anthropic-ai/sdk/lib/MessageStream';
import { assemble } from '../../core/reply/assemble.ts';
import type { RecordedRow } from '../fixtures/cases.ts';
import { type Section, tally } from './section.ts';

const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

/** The SDK's own event parser and accumulator, with no client, so that nothing can be called. */
async function bySdk(sse: string): Promise<unknown> {
  const events = Stream.fromSSEResponse(new Response(sse), new AbortController());
  const { parsed_output: _, ...message } = await MessageStream.fromReadableStream(
    events.toReadableStream(),
  ).finalMessage();
  return message;
}

export const streams: Section = async (cases) => {
  const rows = cases.rows<RecordedRow>('recorded').flatMap(({ id, sse }) => (sse ? { id, sse } : []));
  return [
    await tally('a stream assembles to the official SDK’s message', rows, async ({ sse }) => {
      deepStrictEqual(asJson(assemble(sse).message), asJson(await bySdk(sse)));
      return undefined;
    }),
  ];
};
