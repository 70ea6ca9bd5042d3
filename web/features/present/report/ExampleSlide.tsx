import { type ReactElement, use, useMemo } from 'react';
import { isValidResult } from '../../../../core/cases/batch.ts';
import type { Answer, Diagnosis } from '../../../../core/reply/diagnosis.ts';
import type { Example, Mistake, Report } from '../../../../core/report/report.ts';
import { formatNumber, pluralize, withoutBackticks } from '../../../../core/wording.ts';
import { TONES, type Tone, ToneIcon } from '../../../ui/Tone.tsx';
import { Sources } from '../../sources/Sources.tsx';
import { SourcesSummary } from '../../sources/SourcesSummary.tsx';
import type { Tracer } from '../../sources/tracer.ts';
import { Answers, Provenance } from '../Answers.tsx';
import { IsShown } from '../Deck.tsx';
import { plainVerdict } from '../plain-verdict.ts';
import { Side } from '../Stage.tsx';
import { ExampleInput } from './ExampleInput.tsx';

function verdictOf(
  { verdict, result, mistakes, moreMistakes }: Example,
  isSimulated: boolean,
): { tone: Tone; title: string } {
  const count = mistakes.length + moreMistakes;
  if (!isValidResult(result)) return { tone: 'error', title: `Wrong. ${plainVerdict(result.kind)}` };
  if (verdict === 'wrong')
    return { tone: 'error', title: count > 0 ? `Wrong: ${pluralize(count, 'mistake')}` : 'Wrong' };
  if (result.suspects?.length) return { tone: 'warning', title: 'A value looks corrupted' };
  return verdict === 'correct'
    ? { tone: isSimulated ? 'hint' : 'good', title: `Fully correct${isSimulated ? ', by chance' : ''}` }
    : { tone: 'hint', title: 'In the agreed form, with no expected values to compare' };
}

function MistakeLine({ mistake: { kind, label, actual, expected } }: { mistake: Mistake }): ReactElement {
  const strong = (text?: string): ReactElement => <bdi className="font-semibold">{text}</bdi>;
  return (
    <li>
      <bdi>{label}</bdi>: {kind === 'check' && 'this check failed'}
      {kind === 'missing' && <>left out {strong(expected)}</>}
      {kind === 'extra' && <>added {strong(actual)}</>}
      {kind === 'wrong' && (
        <>
          gave {strong(actual)}, expected {strong(expected)}
        </>
      )}
    </li>
  );
}

const remarkOn = ({ kind, expected = '' }: Mistake): string =>
  kind === 'extra' ? 'Not expected' : `${kind === 'missing' ? 'Left out' : 'Expected'} ${withoutBackticks(expected)}`;

/** The answer and the tool calls, each marked with its mistakes. */
function answersOf({ result, mistakes }: Example): Pick<Diagnosis, 'output' | 'calls' | 'text'> {
  const { json, tool, text, suspects } = result;
  const marked = (given: string, isOwn: (mistake: Mistake) => boolean): Answer => ({
    json: given,
    notes: [],
    violations: mistakes.flatMap((mistake) =>
      mistake.pointer !== undefined && isOwn(mistake) ? [{ pointer: mistake.pointer, message: remarkOn(mistake) }] : [],
    ),
  });
  const calls = result.toolCalls ?? (tool === undefined || json === undefined ? [] : [{ name: tool, json }]);
  return {
    text,
    output: json === undefined || tool ? undefined : { ...marked(json, (mistake) => !mistake.tool), suspects },
    calls: calls.map(({ name, json: input }, index) => {
      // Only the first call of a tool is scored.
      const isScored = calls.findIndex((call) => call.name === name) === index;
      return { ...marked(input, (mistake) => isScored && (mistake.tool ?? tool) === name), id: String(index), name };
    }),
  };
}

type Props = { example: Example; report: Report; tracer: Tracer };

export function ExampleSlide({ example, report: { origin }, tracer }: Props): ReactElement {
  const { draft, row, mistakes, moreMistakes } = example;
  const answers = useMemo(() => answersOf(example), [example]);
  const { tone, title } = verdictOf(example, origin === 'simulated');
  const isShown = use(IsShown);
  const hasAnswer = Boolean(answers.text || answers.output || answers.calls?.length);
  return (
    <Sources tracer={tracer} draft={draft} diagnosis={answers} isSimulated={origin === 'simulated'}>
      <div className="space-y-5 text-[17px] leading-normal min-[1800px]:text-[19px] print:space-y-3 print:text-[13px]">
        {isShown && (
          <div role="status" className={`flex gap-[0.6em] rounded-xl px-[1em] py-[0.7em] ${TONES[tone].fill}`}>
            <ToneIcon tone={tone} className="mt-[0.2em] size-[1.4em]!" />
            <div className="min-w-0">
              <h2 className="font-semibold text-[1.2em]">{title}</h2>
              {mistakes.length > 0 && (
                <ul>
                  {mistakes.map((mistake, index) => (
                    <MistakeLine key={index} mistake={mistake} />
                  ))}
                  {moreMistakes > 0 && <li>and {formatNumber(moreMistakes)} more</li>}
                </ul>
              )}
            </div>
          </div>
        )}
        <div className="grid items-start gap-8 lg:not-print:grid-cols-[9fr_11fr] print:grid-cols-2 print:gap-4">
          <ExampleInput title={`Case ${row + 1}`} />
          {isShown && (
            <Side
              title="Answer"
              aside={<Provenance simulated={origin !== 'model'} sample={origin === 'sample'} />}
              className="max-lg:not-print:order-first print:text-[16px] print:[zoom:0.6]"
              isCard
            >
              <Answers draft={draft} diagnosis={answers} />
              {!hasAnswer && <p className="py-6 text-center text-muted">There is no answer to show.</p>}
              <SourcesSummary className="border-t pt-4 text-[15px] leading-6" />
            </Side>
          )}
        </div>
      </div>
    </Sources>
  );
}
