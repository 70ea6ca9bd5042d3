import { RotateCcw } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import type { Run } from '../../../core/run/run.ts';
import { Button } from '../../ui/Button.tsx';
import type { Tone } from '../../ui/Tone.tsx';
import { SourcesSummary } from '../sources/SourcesSummary.tsx';
import { Answers, PlainVerdict, Provenance } from './Answers.tsx';
import { Side } from './Stage.tsx';

const STEPS = 30;
const STEP_MS = 50;

/** `verdict` and `children` say how a valid answer falls short of what was expected of it. */
type Props = { run: Run; isFresh?: boolean; verdict?: { tone: Tone; title: string }; children?: ReactNode };

/** A finished run. Replay writes its answer out again, and sends nothing. */
export function Recorded({ run, isFresh, verdict, children }: Props): ReactElement {
  const [step, setStep] = useState<number>();
  const { diagnosis, draft, reply, at } = run;
  const { output } = diagnosis;
  const isPlaying = step !== undefined && step < STEPS;
  useEffect(() => {
    const timer = isPlaying ? setTimeout(() => setStep(step + 1), STEP_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, step]);
  const sofar =
    output && isPlaying
      ? { output: { json: output.json.slice(0, (output.json.length * step) / STEPS), violations: [], notes: [] } }
      : diagnosis;
  const aside = (
    <>
      <Provenance
        simulated={reply.simulated}
        sample={reply.sample}
        recordedAt={isFresh && step === undefined ? undefined : at}
      />
      {output && <Button icon={RotateCcw} label="Replay" className="print:hidden" onClick={() => setStep(0)} />}
    </>
  );
  return (
    <Side title="Answer" aside={aside} isCard>
      <div className={isPlaying ? 'invisible' : ''}>
        <PlainVerdict diagnosis={diagnosis} verdict={verdict} isMadeUp={reply.simulated && !reply.sample} />
        {children}
        <SourcesSummary className="mt-3 px-4 text-[15px] leading-6" />
      </div>
      <Answers draft={draft} diagnosis={sofar} />
    </Side>
  );
}
