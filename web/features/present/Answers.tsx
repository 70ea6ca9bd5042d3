import { FlaskConical, History } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import type { Draft } from '../../../core/draft/draft.ts';
import { readJson } from '../../../core/json/parse.ts';
import type { Answer, Diagnosis } from '../../../core/reply/diagnosis.ts';
import { Described, inWords } from '../../../core/schema/described.ts';
import { moment } from '../../ui/format.ts';
import { Prose } from '../../ui/Prose.tsx';
import { TONES, type Tone, ToneIcon } from '../../ui/Tone.tsx';
import { marked } from '../answer/rows.ts';
import { looksDamaged, toneOf } from '../answer/tone.ts';
import { indexOfCall } from '../sources/tracer.ts';
import { endOfShown, Fields } from './Fields.tsx';
import { plainVerdict } from './plain-verdict.ts';

type FieldsProps = { answer: Answer; index: number; schema: string | undefined };

function AnswerFields({ answer, index, schema = '' }: FieldsProps): ReactElement | null {
  const described = useMemo(() => Described.of(readJson(schema)), [schema]);
  const { root, remarks } = useMemo(() => marked(answer), [answer]);
  return root ? (
    <Fields
      answer={index}
      node={root}
      described={described}
      json={answer.json}
      remarks={remarks}
      until={endOfShown(root)}
    />
  ) : null;
}

type ProvenanceProps = { simulated: boolean; sample?: boolean; recordedAt?: number };

export function Provenance({ simulated, sample, recordedAt }: ProvenanceProps): ReactElement {
  const badge = 'inline-flex items-center gap-1.5 rounded-full px-2.5 py-0.5 text-sm';
  return (
    <>
      {recordedAt !== undefined && !sample && (
        <span className={`${badge} bg-hover text-muted`}>
          <History />
          Replayed from {moment(recordedAt)}
        </span>
      )}
      {simulated && (
        <span className={`${badge} bg-warn-soft text-warn`}>
          <FlaskConical />
          {sample ? 'Sample: written for this example, not from a call' : 'Simulated: no model read the input'}
        </span>
      )}
    </>
  );
}

const DAMAGED = 'The answer is in the agreed form, but a value looks corrupted.';

/** `verdict` says how a case's valid answer falls short, as by missing an expected value. */
export function PlainVerdict({
  diagnosis,
  verdict,
  isMadeUp,
}: {
  diagnosis: Diagnosis;
  verdict?: { tone: Tone; title: string };
  isMadeUp?: boolean;
}): ReactElement {
  const { kind, title, output } = diagnosis;
  const earned = verdict?.tone ?? toneOf(diagnosis);
  const isOnlyShape = isMadeUp && earned === 'good';
  const tone = isOnlyShape ? 'hint' : earned;
  const isPlain = kind === 'tool-call' || (kind === 'ok' && output);
  const words = kind === 'ok' && !output ? 'The answer is complete.' : plainVerdict(kind);
  return (
    <div role="status" className={`flex gap-2.5 rounded-lg px-4 py-3 text-[17px] leading-6 ${TONES[tone].fill}`}>
      <ToneIcon tone={tone} className="mt-0.5 size-5!" />
      <div className="min-w-0">
        <p className="font-medium">
          {verdict ? verdict.title.replace(/[^…]$/, '$&.') : looksDamaged(diagnosis) ? DAMAGED : words}
        </p>
        {isOnlyShape && <p className="text-muted text-sm">Made-up values: only the shape is real.</p>}
        {!isPlain && title !== verdict?.title && (
          <p className="text-muted text-sm">
            <Prose>{title}</Prose>
          </p>
        )}
      </div>
    </div>
  );
}

export function Answers({
  draft,
  diagnosis: { output, calls = [], text },
}: {
  draft: Draft;
  diagnosis: Pick<Diagnosis, 'output' | 'calls' | 'text'>;
}): ReactElement {
  return (
    <>
      {text && (
        <p dir="auto" className="whitespace-pre-wrap">
          {text}
        </p>
      )}
      {calls.map((call, index) => (
        <div key={call.id} className="space-y-4 rounded-lg border p-4">
          <h3 className="font-semibold">{inWords(call.name)}</h3>
          <AnswerFields
            answer={call}
            index={indexOfCall({ output }, index)}
            schema={draft.tools.find(({ name }) => name === call.name)?.schema}
          />
        </div>
      ))}
      {output && <AnswerFields answer={output} index={0} schema={draft.output.schema} />}
    </>
  );
}
