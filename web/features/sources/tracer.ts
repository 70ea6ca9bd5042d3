import type { ComponentProps } from 'react';
import type { Draft } from '../../../core/draft/draft.ts';
import type { Trace } from '../../../core/sources/trace.ts';
import type { InputView } from '../document/InputView.tsx';

export type TracedAnswer = { json: string; tool?: string };

/** How a page finds sources and gets at attachments. A trace of `undefined` shows no sources. */
export type Tracer = {
  trace: (draft: Draft, answers: TracedAnswer[]) => Promise<Trace | undefined>;
  files: Pick<ComponentProps<typeof InputView>, 'readFile' | 'pageImages'>;
};

/** A case keeps one answer, which may be a call's input: its `output` then has a `tool`. */
export type ReplyValues = { output?: TracedAnswer & { cutAt?: unknown }; calls?: { json: string; name: string }[] };

/** The output first, then the tool calls. Views name an answer by its index in this list. */
export const answersOf = ({ output, calls = [] }: ReplyValues): TracedAnswer[] => [
  ...(output ? [{ json: output.json, ...(output.tool !== undefined && { tool: output.tool }) }] : []),
  ...calls.map(({ json, name }) => ({ json, tool: name })),
];

export const indexOfCall = ({ output }: ReplyValues, call: number): number => call + (output ? 1 : 0);
