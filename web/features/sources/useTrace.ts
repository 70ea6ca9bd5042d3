import { startTransition, useEffect, useState } from 'react';
import type { Draft } from '../../../core/draft/draft.ts';
import type { Trace } from '../../../core/sources/trace.ts';
import { messageOf } from '../../ui/notices.ts';
import type { TracedAnswer, Tracer } from './tracer.ts';

export type Search = { isPending?: boolean; trace?: Trace; error?: string; retry: () => void };
export type Subject = { draft: Draft; answers: TracedAnswer[] };

/** After a field is switched, the same subject's last trace stays until the next is there. */
export function useTrace(tracer: Tracer | undefined, subject: Subject | undefined, sourcesOff?: string[]): Search {
  const [done, setDone] = useState<{ subject: Subject; trace?: Trace; error?: string }>();
  const [attempt, setAttempt] = useState(0);
  const isWanted = tracer !== undefined && subject !== undefined && subject.answers.length > 0;
  useEffect(() => {
    if (!isWanted) return;
    let isCurrent = true;
    const finish = (outcome: { trace?: Trace; error?: string }): void => {
      if (isCurrent) startTransition(() => setDone({ subject, ...outcome }));
    };
    tracer.trace({ ...subject.draft, sourcesOff }, subject.answers).then(
      (trace) => finish({ trace }),
      (error: unknown) => finish({ error: messageOf(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [isWanted, tracer, subject, sourcesOff, attempt]);
  function retry(): void {
    setDone(undefined);
    setAttempt(attempt + 1);
  }
  return done && done.subject === subject
    ? { trace: done.trace, error: done.error, retry }
    : { isPending: isWanted, retry };
}
