import type { ReactElement } from 'react';
import { variantLetter } from '../../../../core/cases/batch.ts';
import type { Report } from '../../../../core/report/report.ts';
import { comparisonOf, likelyRange, money, outOf, PASSED, shortfalls } from '../../../../core/report/words.ts';
import { Bar, Card } from './Card.tsx';

export function Variants({ report, className }: { report: Report; className: string }): ReactElement {
  const { tallies, prices, variant, noun } = report;
  return (
    <Card title="Variants" className={className}>
      <ul className="grid grid-cols-[repeat(auto-fit,minmax(11.5em,1fr))] gap-[0.75em]">
        {tallies.map((tally, index) => {
          const { name, passed, basis } = tally;
          const price = prices[index];
          return (
            <li
              key={index}
              className={`row-span-2 grid min-w-0 grid-rows-subgrid gap-y-[0.4em] rounded-xl border p-[0.8em] ${index === variant ? 'border-accent' : ''}`}
            >
              <p className="font-medium">
                <span className="mr-[0.2em] inline-grid size-[1.5em] place-items-center rounded bg-accent-soft font-semibold text-accent">
                  {variantLetter(index)}
                </span>{' '}
                {name}
              </p>
              <div className="space-y-[0.4em]">
                {passed.of > 0 ? (
                  <>
                    <p className="leading-snug">
                      <b className="whitespace-nowrap font-semibold text-[1.4em] tabular-nums">{outOf(passed)}</b>{' '}
                      <span className="block text-[0.85em] text-muted">
                        {[PASSED[basis], likelyRange(tally)].filter(Boolean).join(', ')}
                      </span>
                    </p>
                    <Bar share={passed.count / passed.of} isMuted={index !== variant} className="h-[0.3em]" />
                  </>
                ) : (
                  <p className="text-muted">No result</p>
                )}
                <p className="font-medium text-[0.85em] text-warn first-letter:uppercase empty:hidden">
                  {shortfalls(tally).join(', ')}
                </p>
                {price && (
                  <p>
                    <b className="font-semibold tabular-nums">{money(price.monthly ?? price.perCase * 1000)}</b>{' '}
                    <span className="text-[0.85em] text-muted">
                      {price.monthly === undefined ? `for 1,000 ${noun}` : 'a month'}
                    </span>
                  </p>
                )}
                <p className="text-[0.85em] text-muted empty:hidden">
                  {index === variant ? 'The one in the headline' : comparisonOf(report, tally)}
                </p>
              </div>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
