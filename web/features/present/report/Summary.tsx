import { ChevronRight, TriangleAlert } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { wilsonInterval } from '../../../../core/cases/accuracy.ts';
import type { Report, Tally } from '../../../../core/report/report.ts';
import {
  cautionsOf,
  costBasisOf,
  explanationOf,
  headlineOf,
  money,
  outOf,
  variantTitle,
} from '../../../../core/report/words.ts';
import { formatNumber } from '../../../../core/wording.ts';
import { Button } from '../../../ui/Button.tsx';
import { Bar, Card } from './Card.tsx';
import { Variants } from './Variants.tsx';

export type SummaryProps = {
  report: Report;
  /** The author's controls: for the whole report, and for a volume that is missing. */
  editor?: ReactNode;
  volumeField?: ReactNode;
  /** Mounted only when the reader asks for it. */
  details?: ReactNode;
};

function Headline({ report, tally }: { report: Report; tally: Tally }): ReactElement {
  const { caution, figure, range } = headlineOf(report, tally);
  const cautions = cautionsOf(report, tally);
  const { passed } = tally;
  return (
    <section aria-label="Summary" className="space-y-[0.9em] rounded-2xl border bg-surface p-[1.25em] @3xl:px-[1.75em]">
      <div className="space-y-[0.2em]">
        <p className="font-medium text-accent">{variantTitle(report, report.variant)}</p>
        <h2 className="font-semibold @3xl:text-[2.5em] text-[1.9em] leading-[1.15] tracking-tight">
          {caution && <span className="text-warn">{caution}: </span>}
          {figure}
          {range && (
            <>
              {' '}
              <span className="whitespace-nowrap font-normal text-[0.6em] text-muted tracking-normal">({range})</span>
            </>
          )}
        </h2>
      </div>
      {range && (
        <Bar
          share={passed.count / passed.of}
          range={wilsonInterval(passed)}
          isMuted={report.origin === 'simulated'}
          className="h-[0.7em]"
        />
      )}
      {cautions.length > 0 && (
        <p className="flex gap-[0.6em] rounded-lg bg-warn-soft px-[0.9em] py-[0.5em]">
          <TriangleAlert className="mt-[0.2em] size-[1.1em]! text-warn" />
          {cautions.join(' ')}
        </p>
      )}
      <p className="text-[0.9em] text-muted empty:hidden">{explanationOf(report, tally).join(' ')}</p>
    </section>
  );
}

function WeakestFields({
  report: { weakest, weakCount, noun },
  tally,
}: {
  report: Report;
  tally: Tally;
}): ReactElement {
  const isMeasured = tally.basis === 'labels' && tally.passed.of > 0;
  return (
    <Card title="Weakest fields" aside={weakest.length > 0 && `${noun} right`}>
      {weakest.length === 0 ? (
        <p className="text-muted">
          {isMeasured ? 'No field that was compared had a mistake.' : 'Not known, as no field was compared.'}
        </p>
      ) : (
        <ul className="space-y-[0.6em]">
          {weakest.map(({ label, isCheck, right }, index) => (
            <li key={index} className="space-y-[0.2em]">
              <p className="flex justify-between gap-3">
                <bdi className="min-w-0">
                  {isCheck && <span className="text-muted">Check: </span>}
                  {label}
                </bdi>{' '}
                <span className="whitespace-nowrap font-medium tabular-nums">{outOf(right)}</span>
              </p>
              <Bar share={right.count / right.of} className="h-[0.3em]" />
            </li>
          ))}
        </ul>
      )}
      {weakCount > weakest.length && (
        <p className="text-[0.85em] text-muted">And {formatNumber(weakCount - weakest.length)} more with a mistake.</p>
      )}
    </Card>
  );
}

function Cost({ report, children }: { report: Report; children: ReactNode }): ReactElement {
  const { prices, variant, volume, noun } = report;
  const price = prices[variant];
  const isMonthly = volume !== undefined && price?.monthly !== undefined;
  return (
    <Card title={isMonthly || !price ? 'Cost per month' : 'Cost'}>
      {price ? (
        <>
          <p>
            <b className="block font-semibold text-[2.2em] tabular-nums leading-tight tracking-tight">
              {money(price.monthly ?? price.perCase * 1000)}
            </b>{' '}
            {isMonthly ? `a month for ${formatNumber(volume)} ${noun}` : `for every 1,000 ${noun}`}
          </p>
          <p className="text-[0.85em] text-muted">{costBasisOf(report, price)}</p>
          {children}
        </>
      ) : (
        <p className="text-muted">Not known: there is no price for this model, or no answer to go by.</p>
      )}
    </Card>
  );
}

/** The first slide. Its sizes are in em, so that it grows as one for a projector and shrinks for paper. */
export function Summary({ report, editor, volumeField, details }: SummaryProps): ReactElement {
  const [hasDetails, setDetails] = useState(false);
  const { tallies, variant, note } = report;
  const tally = tallies[variant];
  return (
    <div className="space-y-4">
      <div className="@container">
        <div className="space-y-[1em] @7xl:text-[19px] text-[15px] leading-normal print:text-[13px]">
          {tally && <Headline report={report} tally={tally} />}
          <div className="grid @xl:grid-cols-2 gap-[1em] @5xl:has-[>:nth-child(3)]:grid-cols-[3fr_2fr_4fr]">
            {tally && <WeakestFields report={report} tally={tally} />}
            <Cost report={report}>{volumeField}</Cost>
            {tallies.length > 1 && <Variants report={report} className="@5xl:col-span-1 @xl:col-span-2" />}
          </div>
          {note && (
            <Card title="Author’s note" className="break-inside-auto!">
              <p dir="auto" className="whitespace-pre-wrap">
                {note}
              </p>
            </Card>
          )}
        </div>
      </div>
      <div className="flex flex-wrap items-start gap-2 empty:hidden print:hidden">
        {details && (
          <Button aria-expanded={hasDetails} onClick={() => setDetails(!hasDetails)}>
            <ChevronRight className={hasDetails ? 'rotate-90' : ''} />
            {hasDetails ? 'Hide' : 'Show'} the details
          </Button>
        )}
        {editor}
      </div>
      {hasDetails && <div className="space-y-8 print:break-before-page">{details}</div>}
    </div>
  );
}
