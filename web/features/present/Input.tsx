import { Paperclip } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { blocksIn } from '../../../core/draft/conversation.ts';
import type { Draft, Message } from '../../../core/draft/draft.ts';
import { fillPlaceholders } from '../../../core/draft/placeholders.ts';
import { asString } from '../../../core/json/value.ts';
import { TextArea } from '../../ui/controls.tsx';
import { Side } from './Stage.tsx';

type Props = { draft: Draft; onEdit?: (message: Message, text: string) => void; children?: ReactNode };

const BOX = 'w-full whitespace-pre-wrap rounded-xl border bg-surface p-5 [unicode-bidi:plaintext]';

function wordsOf(message: Message): string {
  const blocks = blocksIn(message).map((block) =>
    block.type === 'tool_use'
      ? `Uses the tool ${asString(block.name)}.`
      : (asString(block.text) ?? asString(block.content)),
  );
  return [...blocks, message.text].filter(Boolean).join('\n');
}

export function Input({ draft, onEdit, children }: Props): ReactElement {
  const { system, messages } = fillPlaceholders(draft);
  const shown = messages.filter(
    (message) => wordsOf(message) || message.files.length > 0 || (onEdit && !message.blocks),
  );
  return (
    <Side title="Input">
      {system && (
        <p className="whitespace-pre-wrap text-[15px] text-muted leading-6">
          <b className="font-medium">Instructions:</b> <bdi>{system}</bdi>
        </p>
      )}
      {shown.map((message, index) => {
        const isEditable = onEdit && message.role === 'user' && !message.blocks;
        return (
          <div key={message.id} className="space-y-1.5">
            {(message.role === 'assistant' || message.blocks) && (
              <p className="text-muted text-sm">{message.role === 'assistant' ? 'The model' : 'Result'}</p>
            )}
            {isEditable && (
              <TextArea
                aria-label={`Input ${index + 1}`}
                className={`${BOX} max-h-none! min-h-32 border-edge print:hidden`}
                value={message.text}
                onChange={(text) => onEdit(message, text)}
              />
            )}
            <p dir="auto" className={`${BOX} empty:hidden ${isEditable ? 'hidden print:block' : ''}`}>
              {wordsOf(message)}
            </p>
            {message.files.map(({ hash, name }) => (
              <p key={hash} className="flex items-center gap-1.5 text-muted text-sm">
                <Paperclip />
                {name}
              </p>
            ))}
          </div>
        );
      })}
      {shown.length === 0 && <p className="text-muted">There is no input to show.</p>}
      {children}
    </Side>
  );
}
