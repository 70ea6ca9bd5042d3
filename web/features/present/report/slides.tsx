import type { ReactNode } from 'react';
import type { Report } from '../../../../core/report/report.ts';
import { variantTitle } from '../../../../core/report/words.ts';
import { formatNumber } from '../../../../core/wording.ts';
import type { Tracer } from '../../sources/tracer.ts';
import type { Slide } from '../Deck.tsx';
import { ExampleSlide } from './ExampleSlide.tsx';
import { Summary, type SummaryProps } from './Summary.tsx';

export const SUMMARY_SLIDE = 'summary';

function subtitleOf({ cases, noun, origin, at }: Report): string {
  const day = new Date(at).toLocaleDateString(undefined, { dateStyle: 'long' });
  return `A test on ${formatNumber(cases)} ${noun}${origin === 'sample' ? '' : `, ${day}`}`;
}

/** The summary and the examples. */
export function reportSlides(report: Report, tracer: Tracer, extras: Omit<SummaryProps, 'report'> = {}): Slide[] {
  const { title, examples, variant } = report;
  return [
    { id: SUMMARY_SLIDE, title, subtitle: subtitleOf(report), content: <Summary report={report} {...extras} /> },
    ...examples.map(
      (example, index): Slide => ({
        id: `example ${example.row}`,
        title,
        subtitle: `Example ${index + 1} of ${examples.length} · ${variantTitle(report, variant)}`,
        content: <ExampleSlide example={example} report={report} tracer={tracer} />,
        print: 'prepared',
      }),
    ),
  ];
}

/** Stands in for the report while its batch is scored. */
export function pendingSlide(title: string): Slide {
  const content: ReactNode = (
    <p role="status" aria-busy className="rounded-2xl border bg-surface py-24 text-center text-[19px] text-muted">
      Scoring the answers…
    </p>
  );
  return { id: SUMMARY_SLIDE, title, subtitle: 'Report', content };
}
