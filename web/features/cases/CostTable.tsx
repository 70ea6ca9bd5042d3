import { type ReactElement, type ReactNode, useMemo } from 'react';
import { type Batch, batchVariantName } from '../../../core/cases/batch.ts';
import type { CaseRates, MonthlyCost, NoRates } from '../../../core/cases/forecast.ts';
import { labelledAccuracy, monthlyDollars } from '../../../core/cases/forecast-choice.ts';
import { cachingLabel, jobLabel, NO_RATES, originOf } from '../../../core/cases/forecast-notes.ts';
import type { Line } from '../../../core/cases/line.ts';
import { formatNumber } from '../../../core/wording.ts';
import { Letter } from './Letter.tsx';
import { outOf, percentOf } from './shares.ts';

const HEADINGS = ['Correct', 'Online', 'With caching', 'Batch job'] as const;

type FigureProps = { heading: (typeof HEADINGS)[number]; value?: string; origin?: string; children: ReactNode };

/** On a phone a row is a card, so each figure carries its own heading. */
function Figure(props: FigureProps): ReactElement {
  return (
    <td className="px-3 py-2.5 align-top tabular-nums max-md:pt-0 md:w-[17%] md:text-right">
      <span className="caption block md:hidden">{props.heading} </span>
      <span className={`block text-base ${props.value ? 'font-semibold' : 'text-muted'}`}>{props.value ?? '–'}</span>{' '}
      {props.origin && props.value && <span className="block text-warn text-xs">{props.origin} tokens </span>}
      <span className="block text-muted text-xs md:whitespace-nowrap">{props.children}</span>
    </td>
  );
}

function Correct({ lines, variant, origin }: { lines: Line[]; variant: number; origin?: string }): ReactElement {
  const { cases, interval } = useMemo(() => labelledAccuracy(lines, variant), [lines, variant]);
  if (!interval) return <Figure heading="Correct">no labelled answers</Figure>;
  return (
    <Figure heading="Correct" value={`${percentOf(cases.count / cases.of)}%`}>
      {outOf(cases)}, {origin ?? `likely ${interval.map(percentOf).join('–')}%`}
    </Figure>
  );
}

function Costs({ batch, rates, cost }: { batch: Batch; rates: CaseRates; cost?: MonthlyCost }): ReactElement {
  const shown = (amount?: number): string | undefined => (amount === undefined ? undefined : monthlyDollars(amount));
  const origin = originOf(batch);
  const isLoss = cost?.cached !== undefined && cost.cached > cost.online;
  return (
    <>
      <Figure heading="Online" value={shown(cost?.online)} origin={origin}>
        {rates.isPriceSecondHand ? 'unconfirmed price' : 'list price'}
      </Figure>
      <Figure heading="With caching" value={shown(cost?.cached)} origin={origin}>
        {cachingLabel(rates, batch.target)}
        {isLoss && <span className="block font-medium text-warn"> costs more at this volume</span>}
      </Figure>
      <Figure heading="Batch job" value={shown(cost?.job)} origin={origin}>
        {jobLabel(rates, batch.target)}
      </Figure>
    </>
  );
}

type Props = {
  batch: Batch;
  lines: Line[];
  rates: (CaseRates | NoRates)[];
  costs: (MonthlyCost | undefined)[];
  chosen?: number;
};

export function CostTable({ batch, lines, rates, costs, chosen }: Props): ReactElement {
  const total = batch.draft.cases?.rows.length ?? 1;
  const whole = (tokens: number): string => formatNumber(Math.round(tokens));
  return (
    <div className="overflow-hidden rounded-lg border">
      <table aria-label="Cost per month" className="w-full">
        <thead className="border-b bg-canvas max-md:hidden">
          <tr className="caption *:h-8 *:px-3 *:font-medium">
            <th className="text-left">Variant</th>
            {HEADINGS.map((heading) => (
              <th key={heading} className="text-right">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y">
          {[...rates.entries()].map(([variant, each]) => (
            <tr key={variant} className="grid-cols-2 max-md:grid">
              <th scope="row" className="col-span-2 px-3 py-2.5 text-left align-top font-normal">
                <span className="flex min-h-6 items-center gap-2 font-medium">
                  <Letter variant={variant} /> <span>{batchVariantName(batch, variant)}</span>
                  {variant === chosen && (
                    <span className="rounded bg-good-soft px-1.5 text-good text-xs leading-5">Recommended</span>
                  )}
                </span>{' '}
                {typeof each !== 'string' && (
                  <span className="block pl-7 text-muted text-xs tabular-nums">
                    {whole(each.input)} tokens in, {whole(each.output)} out per case{' '}
                    {each.cases < total && (
                      <span className="block font-medium text-warn">
                        From only {outOf({ count: each.cases, of: total })} cases
                      </span>
                    )}
                  </span>
                )}
              </th>
              <Correct lines={lines} variant={variant} origin={originOf(batch)} />
              {typeof each === 'string' ? (
                <td colSpan={3} className="px-3 text-muted md:text-right">
                  {NO_RATES[each]}
                </td>
              ) : (
                <Costs batch={batch} rates={each} cost={costs[variant]} />
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
