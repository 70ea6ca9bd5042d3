import { extraParameters } from '../../core/draft/body.ts';
import { assistantTurn, resultsTurn } from '../../core/draft/conversation.ts';
import { type Draft, type Message, newMessage } from '../../core/draft/draft.ts';
import { COMPLETE_KINDS, isKindOf } from '../../core/reply/diagnosis.ts';
import type { Run } from '../../core/run/run.ts';
import { editDraft, editWithUndo, useDraft } from './draft.ts';
import { useRun } from './run.ts';
import { isStale } from './stale.ts';
import { resultsFor } from './tool-results.ts';

/** The answer's content, if it is whole and answers the messages as they are now. */
function answerTo(draft: Draft, { draft: sent, diagnosis }: Run): string | undefined {
  const isCurrent = !isStale(sent, draft) && extraParameters(draft).messages === undefined;
  return isCurrent && isKindOf(COMPLETE_KINDS, diagnosis.kind) ? diagnosis.content : undefined;
}

/** The API wants each tool call answered in the very next message. */
function replyTo(run: Run): Message {
  const { draft, typedResults } = useDraft.getState();
  const { results } = resultsFor(run, run.diagnosis.calls ?? [], draft.tools, typedResults);
  return results.length > 0 ? { ...resultsTurn(results), literal: true } : newMessage('user');
}

/** Adds an empty message, after the answer that is shown if the conversation can go on from it. */
export function addMessage(): void {
  const { draft } = useDraft.getState();
  const { run, live } = useRun.getState();
  const content = run && !live ? answerTo(draft, run) : undefined;
  const { messages } = draft;
  if (run && content) {
    const turns = [assistantTurn(run.draft, content, run.reply), replyTo(run)];
    editWithUndo('Added the answer to the conversation.', () => ({ ...draft, messages: [...messages, ...turns] }));
  } else editDraft({ messages: [...messages, newMessage(messages.at(-1)?.role === 'user' ? 'assistant' : 'user')] });
}
