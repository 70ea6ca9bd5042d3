import type { ReactElement } from 'react';
import type { Draft } from '../../../core/draft/draft.ts';
import { useDraft } from '../../state/draft.ts';
import { chooseVersion } from '../../state/folder-drafts.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { DiffView } from '../../ui/DiffView.tsx';

const asText = (value: unknown): string =>
  JSON.stringify(value, (key, part) => (key === 'id' || key === 'hash' ? undefined : part), 2);

function partsOf({ output, tools, system, messages, cases, ...rest }: Draft): Record<string, string> {
  return {
    'Output schema': output.schema,
    Tools: tools.map(({ schema, ...tool }) => `${asText(tool)}\n${schema}`).join('\n'),
    'System prompt': system,
    Messages: messages
      .flatMap(({ role, text, files, blocks }) => [`${role}:`, blocks ?? [], files.map(({ name }) => name), text])
      .flat()
      .join('\n'),
    Cases: cases ? [cases.columns, ...cases.rows].map((row) => row.join(' | ')).join('\n') : '',
    Settings: asText(Object.fromEntries(Object.entries({ ...rest, jsonOutput: output.enabled }).sort())),
  };
}

export function Choices(): ReactElement {
  return (
    <>
      <Button look="outline" onClick={() => chooseVersion('disk')}>
        Use the version on disk
      </Button>
      <Button look="outline" onClick={() => chooseVersion('page')}>
        Keep my version
      </Button>
    </>
  );
}

export function ConflictDialog({ onDisk, onClose }: { onDisk: Draft; onClose: () => void }): ReactElement {
  const mine = partsOf(useDraft(({ draft }) => draft));
  return (
    <Dialog title="Compare the two versions" onClose={onClose} footer={<Choices />}>
      <p className="text-muted">
        Lines marked - are on disk, and lines marked + are yours. The version that you do not choose is kept as a draft
        in this browser.
      </p>
      {Object.entries(partsOf(onDisk)).map(([title, text]) => (
        <DiffView key={title} title={title} before={text} after={mine[title] ?? ''} />
      ))}
    </Dialog>
  );
}
