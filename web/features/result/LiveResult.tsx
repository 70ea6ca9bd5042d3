import { LoaderCircle } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { Live } from '../../state/run.ts';
import { CodeView } from '../../ui/CodeView.tsx';
import { AnswerView } from '../answer/AnswerView.tsx';
import { Simulated } from './Simulated.tsx';

const LONG_WAIT_S = 6;

export function LiveResult({ live: { startedAt, content, reply } }: { live: Live }): ReactElement {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - startedAt) / 1000)), 1000);
    return () => clearInterval(timer);
  }, [startedAt]);
  const call = content?.calls.at(-1);
  const json = call?.json ?? content?.json;
  const isWriting = Boolean(json ?? content?.text);
  const doing = call
    ? `Calling ${call.name}`
    : isWriting
      ? 'Writing'
      : reply?.eventTimes.length
        ? 'Thinking'
        : 'Waiting for the reply';
  return (
    <>
      {reply?.simulated && <Simulated />}
      <div className="shrink-0 border-b p-3">
        <p className="flex items-center gap-2 font-semibold">
          <LoaderCircle className="text-accent motion-safe:animate-spin" />
          {doing}…<span className="font-normal text-muted tabular-nums">{seconds > 0 && `${seconds} s`}</span>
        </p>
        {!isWriting && seconds >= LONG_WAIT_S && (
          <p className="mt-1 pl-5.5 text-muted">
            A new schema is compiled on its first use, which can take a while. It is then kept for 24 hours.
          </p>
        )}
      </div>
      {json ? (
        <AnswerView answer={{ json, violations: [], notes: [] }} isGrowing />
      ) : (
        <div className="overflow-auto p-3">
          <CodeView plain className="font-sans! text-sm!" text={content?.text ?? content?.thinking ?? ''} />
        </div>
      )}
    </>
  );
}
