import { FlaskConical, Paperclip, Trash2 } from 'lucide-react';
import { type ClipboardEvent, type DragEvent, memo, type ReactElement, useRef, useState } from 'react';
import { ATTACHABLE } from '../../../core/api/files.ts';
import { blocksIn, blockText, withBlockText } from '../../../core/draft/conversation.ts';
import type { Message } from '../../../core/draft/draft.ts';
import { brief } from '../../../core/json/stringify.ts';
import { asString, type JsonObject } from '../../../core/json/value.ts';
import { storeFile } from '../../platform/storage/files.ts';
import { editMessage, editWithUndo } from '../../state/draft.ts';
import { Button } from '../../ui/Button.tsx';
import { TextArea } from '../../ui/controls.tsx';
import { notifyError } from '../../ui/notices.ts';
import { Attachment } from './Attachment.tsx';

async function attach({ id, role }: Message, files: File[]): Promise<void> {
  if (role !== 'user') return notifyError('Only a user message can have attachments. Drop the file on one of those.');
  for (const file of files) {
    const stored = await storeFile(file).catch(notifyError);
    if (stored)
      editMessage(id, (message) => ({ files: [...message.files.filter(({ hash }) => hash !== stored.hash), stored] }));
  }
}

function describeBlock(block: JsonObject): [kind: string, content: string] {
  if (block.type === 'tool_use') return [`Calls ${asString(block.name)}`, brief(block.input, 300)];
  if (block.type === 'tool_result')
    return [block.is_error ? 'Tool error' : 'Tool result', asString(block.content) ?? brief(block.content, 300)];
  if (block.type === 'thinking') return ['Thinking', asString(block.thinking) ?? ''];
  return [block.type === 'text' ? 'Text' : (asString(block.type) ?? 'Block'), asString(block.text) ?? ''];
}

export const MessageCard = memo(function MessageCard({
  message,
  number,
  isOnly,
}: {
  message: Message;
  number: number;
  isOnly: boolean;
}): ReactElement {
  const { id, role, text, files, simulated, sample } = message;
  const [isDropTarget, setDropTarget] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const blocks = blocksIn(message).map((block, key) => ({
    key,
    parts: describeBlock(block),
    result: blockText(block),
  }));
  // An answer's closing text is edited like any other message's, and stays a block behind its thinking.
  const answer = role === 'assistant' && !text && blocksIn(message).at(-1)?.type === 'text' ? blocks.pop() : undefined;
  const remove = (): void =>
    editWithUndo(`Removed message ${number}.`, (draft) => ({
      ...draft,
      messages: draft.messages.filter((other) => other.id !== id),
    }));
  const detach = (hash: string, name: string): void =>
    editWithUndo(`Removed \`${name}\`.`, (draft) => ({
      ...draft,
      messages: draft.messages.map((other) =>
        other.id === id ? { ...other, files: other.files.filter((file) => file.hash !== hash) } : other,
      ),
    }));
  function onPaste(event: ClipboardEvent): void {
    const { files: pasted, types } = event.clipboardData;
    // A spreadsheet or word processor puts a picture of the text on the clipboard too, and the text is what is meant.
    if (pasted.length === 0 || types.includes('text/plain')) return;
    event.preventDefault();
    event.stopPropagation();
    void attach(message, [...pasted]);
  }
  function onDrop(event: DragEvent): void {
    setDropTarget(false);
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    void attach(message, [...event.dataTransfer.files]);
  }
  return (
    <fieldset
      className={`min-w-0 rounded-md border has-[textarea:focus]:border-accent has-[textarea:focus]:ring-1 has-[textarea:focus]:ring-accent ${isDropTarget ? 'border-accent border-dashed bg-accent-soft' : 'border-edge'}`}
      onDragOver={({ dataTransfer }) => setDropTarget(role === 'user' && dataTransfer.types.includes('Files'))}
      onDragLeave={() => setDropTarget(false)}
      onDrop={onDrop}
    >
      <div className="flex items-center p-0.5">
        <select
          aria-label={`Role of message ${number}`}
          className="caption field-sizing-content mr-auto h-7 rounded-md bg-surface px-1"
          value={role}
          onChange={({ target }) => editMessage(id, () => ({ role: target.value as Message['role'] }))}
        >
          <option value="user">User</option>
          <option value="assistant">Assistant</option>
        </select>
        {simulated && (
          <span
            title="No model wrote this turn. You are asked before it is sent to one."
            className="mr-1 flex items-center gap-1 rounded bg-warn-soft px-1.5 py-0.5 text-warn text-xs"
          >
            <FlaskConical />
            {sample ? 'Sample answer' : 'Simulated'}
          </span>
        )}
        {role === 'user' && (
          <Button icon={Paperclip} label="Attach an image or PDF" onClick={() => picker.current?.click()} />
        )}
        {!isOnly && <Button icon={Trash2} label={`Remove message ${number}`} onClick={remove} />}
        <input
          ref={picker}
          hidden
          type="file"
          multiple
          accept={ATTACHABLE.join()}
          onChange={({ target }) => {
            void attach(message, [...(target.files ?? [])]);
            target.value = '';
          }}
        />
      </div>
      <ul className="space-y-1 px-2 pb-1.5 empty:hidden">
        {blocks.map(({ key, parts: [kind, content], result }) => (
          <li key={key} className="rounded bg-canvas px-2 py-1 text-xs">
            <span className="font-medium">{kind}</span>{' '}
            {result === undefined ? (
              <span dir="auto" className="line-clamp-3 font-mono text-muted [overflow-wrap:anywhere]">
                {content.slice(0, 600)}
              </span>
            ) : (
              <TextArea
                aria-label={`${kind} ${key + 1} of message ${number}`}
                placeholder="Empty"
                className="w-full font-mono outline-none"
                value={result}
                onChange={(typed) => editMessage(id, (now) => withBlockText(now, key, typed))}
              />
            )}
          </li>
        ))}
        {files.map((file) => (
          <Attachment key={file.hash} file={file} onRemove={() => detach(file.hash, file.name)} />
        ))}
      </ul>
      {(blocks.length === 0 || role === 'user' || text || answer) && (
        <TextArea
          aria-label={`Message ${number}`}
          name={`/messages/${number - 1}`}
          placeholder={
            blocks.length > 0
              ? 'Add text (optional)'
              : role === 'user'
                ? 'What should the model read?'
                : 'What the model said earlier'
          }
          className={`w-full px-2 pb-2 outline-none ${blocks.length > 0 ? '' : 'min-h-16'}`}
          value={answer?.result ?? text}
          onChange={(typed) =>
            editMessage(id, (now) => (answer ? withBlockText(now, answer.key, typed) : { text: typed }))
          }
          onPaste={onPaste}
        />
      )}
    </fieldset>
  );
});
