import { Paperclip } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { blocksIn } from '../../../core/draft/conversation.ts';
import type { Draft, Message } from '../../../core/draft/draft.ts';
import { fillPlaceholders } from '../../../core/draft/placeholders.ts';
import { asString } from '../../../core/json/value.ts';
import { TextArea } from '../../ui/controls.tsx';
import { Unbroken } from '../../ui/Unbroken.tsx';
import { useSources } from '../sources/context.ts';
import { InputPanel } from '../sources/InputPanel.tsx';
import { Side } from './Stage.tsx';

type Props = { draft: Draft; onEdit?: (message: Message, text: string) => void; children?: ReactNode };

const BOX = 'w-full whitespace-pre-wrap rounded-xl border bg-surface p-5 [unicode-bidi:plaintext]';

/** Beside the answer, or a sheet below it in a narrow window. */
export const PANEL =
  'input-sheet overflow-hidden border print:hidden lg:h-[calc(100dvh-15rem)] lg:min-h-96 lg:rounded-xl max-lg:fixed max-lg:inset-x-0 max-lg:bottom-0 max-lg:z-20 max-lg:m-0 max-lg:h-[55dvh] max-lg:rounded-t-xl max-lg:border-edge max-lg:shadow-[0_-8px_30px_rgb(0_0_0/0.16)]';

const speakerOf = ({ sample, simulated }: Message): string =>
  sample ? 'Sample answer' : simulated ? 'Simulated answer' : 'The model';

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
  const sources = useSources();
  // A prompt that can be edited stays below a document that opened by itself.
  const isReplaced = sources?.isOpen && (sources.isChosen || !onEdit);
  const shown = messages.filter(
    (message) => wordsOf(message) || message.files.length > 0 || (onEdit && !message.blocks),
  );
  return (
    <Side title="Input" className={sources?.isOpen ? 'lg:sticky lg:top-4' : ''}>
      {sources?.isOpen && <InputPanel sources={sources} className={PANEL} />}
      <div className={`space-y-4 ${isReplaced ? 'lg:not-print:hidden' : ''}`}>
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
                <p className="text-muted text-sm">{message.role === 'assistant' ? speakerOf(message) : 'Result'}</p>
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
                <Unbroken>{wordsOf(message)}</Unbroken>
              </p>
              {message.files.map(({ hash, name }) => (
                <p key={hash} className="flex items-center gap-1.5 text-muted text-sm">
                  <Paperclip />
                  {sources?.parts.some((part) => part.kind === 'file' && part.file.hash === hash) ? (
                    <>
                      <button
                        type="button"
                        className="underline decoration-dotted underline-offset-4 hover:text-ink print:hidden"
                        onClick={() => sources.open()}
                      >
                        {name}
                      </button>
                      <span className="not-print:hidden">{name}</span>
                    </>
                  ) : (
                    name
                  )}
                </p>
              ))}
            </div>
          );
        })}
        {shown.length === 0 && <p className="text-muted">There is no input to show.</p>}
      </div>
      {children}
    </Side>
  );
}
