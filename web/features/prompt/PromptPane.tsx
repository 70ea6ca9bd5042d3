import { Plus, RotateCcw } from 'lucide-react';
import type { ReactElement } from 'react';
import { firstStaleThinking } from '../../../core/draft/conversation.ts';
import { addMessage } from '../../state/conversation.ts';
import { currentDraft, editDraft, editWithUndo, useDraft } from '../../state/draft.ts';
import { Button } from '../../ui/Button.tsx';
import { Field, TextArea } from '../../ui/controls.tsx';
import { focusSoon } from '../../ui/focus.ts';
import { Callout } from '../../ui/Tone.tsx';
import { CaseBar } from '../cases/CaseBar.tsx';
import { MessageCard } from './MessageCard.tsx';
import { SettingsFields } from './SettingsFields.tsx';
import { TokenCount } from './TokenCount.tsx';

export function PromptPane(): ReactElement {
  const system = useDraft(({ draft }) => draft.system);
  const messages = useDraft(({ draft }) => draft.messages);
  const stale = useDraft(({ draft }) => firstStaleThinking(draft));
  function add(): void {
    addMessage();
    focusSoon(`[name="/messages/${currentDraft().messages.length - 1}"]`);
  }
  const firstReply = messages.findIndex(({ context }) => context !== undefined);
  const startOver = (): void =>
    editWithUndo('Removed the model’s turns and what followed them.', (draft) => ({
      ...draft,
      messages: draft.messages.slice(0, firstReply),
    }));
  return (
    <>
      <div className="pane-bar justify-between pl-3!">
        <h2 className="font-medium">Prompt</h2>
        <TokenCount />
      </div>
      <div className="flex min-h-0 flex-1 flex-col overflow-auto">
        <div className="flex-1 space-y-3 p-3">
          <Field label="System">
            {(id) => (
              <TextArea
                id={id}
                className="field min-h-12! py-1.5!"
                placeholder="Optional instructions"
                value={system}
                onChange={(text) => editDraft({ system: text })}
              />
            )}
          </Field>
          {messages.map((message, index) => (
            <MessageCard key={message.id} message={message} number={index + 1} isOnly={messages.length === 1} />
          ))}
          <CaseBar />
          {stale !== undefined && (
            <Callout tone="hint">
              <p>
                Your edit invalidated the model’s earlier thinking, so from message {stale + 1} on it is left out of the
                request.
              </p>
            </Callout>
          )}
          <Button icon={Plus} className="-ml-1" onClick={add}>
            Add a message
          </Button>
          {firstReply > 0 && (
            <Button icon={RotateCcw} onClick={startOver}>
              Start over
            </Button>
          )}
        </div>
        <SettingsFields />
      </div>
    </>
  );
}
