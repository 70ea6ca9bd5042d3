import type { ReactNode } from 'react';
import type { Run } from '../../../core/run/run.ts';
import { Sources } from '../sources/Sources.tsx';
import type { Tracer } from '../sources/tracer.ts';
import { modelTitle, type Slide } from './Deck.tsx';
import { Input } from './Input.tsx';
import { Recorded } from './Recorded.tsx';
import { Spread } from './Stage.tsx';

export const SAMPLE_SUBTITLE = 'Sample answer';

/** A run that was made earlier. `actions` go below its input. */
export function runSlide(id: string, run: Run, tracer: Tracer, actions?: ReactNode): Slide {
  const { name, draft, diagnosis, reply } = run;
  return {
    id,
    title: name || draft.title,
    subtitle: reply.sample ? SAMPLE_SUBTITLE : modelTitle(draft.model),
    content: (
      <Spread>
        <Sources
          tracer={tracer}
          draft={draft}
          diagnosis={diagnosis}
          isSimulated={reply.simulated && !reply.sample}
          startsOpen
        >
          <Input draft={draft}>{actions}</Input>
          <Recorded run={run} />
        </Sources>
      </Spread>
    ),
  };
}
