import type { ReactElement } from 'react';
import { readFile } from '../../platform/storage/files.ts';
import { switchSources, useDraft } from '../../state/draft.ts';
import { Sources, type SourcesProps } from './Sources.tsx';
import { workerTracer } from './worker-tracer.ts';

export const storedTracer = workerTracer(readFile);

/** Sources for a run of the open draft, whose fields can be switched off without running again. */
export function DraftSources(props: Omit<SourcesProps, 'tracer' | 'switches'>): ReactElement {
  const off = useDraft(({ draft }) => draft.sourcesOff);
  return <Sources {...props} tracer={storedTracer} switches={{ off, onSwitch: switchSources }} />;
}
