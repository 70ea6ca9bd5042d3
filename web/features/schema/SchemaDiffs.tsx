import type { ReactElement } from 'react';
import type { Draft } from '../../../core/draft/draft.ts';
import { schemasOfDraft, schemaText } from '../../../core/draft/schemas.ts';
import { DiffView } from '../../ui/DiffView.tsx';

export function SchemaDiffs({ before, after }: { before: Draft; after: Draft }): ReactElement {
  return (
    <>
      {schemasOfDraft(before).map(({ id, label, text }) => (
        <DiffView key={id} title={label} before={text} after={schemaText(after, id)} />
      ))}
    </>
  );
}
