import type { ReactElement } from 'react';
import { CATALOG_DATE } from '../../../core/api/models.ts';
import { dollars, estimateCost } from '../../../core/reply/cost.ts';
import type { Usage } from '../../../core/reply/diagnosis.ts';
import type { Run } from '../../../core/run/run.ts';
import { formatNumber, pluralize } from '../../../core/wording.ts';
import { duration } from '../../ui/format.ts';
import { PinButton } from '../history/PinButton.tsx';

const SLOW_START_MS = 5000;

function outputText({ output, thinking, estimated }: Usage): string {
  if (estimated) return `about ${formatNumber(output)}`;
  return `${formatNumber(output)}${thinking ? ` (${formatNumber(thinking)} thinking)` : ''}`;
}

/** What the cost holds, or leaves out, that the token counts do not show. */
function costNotes({ estimated, unbilled, cacheWrite, cacheWriteHour, webSearches }: Usage): string {
  if (unbilled) return 'This kind of refusal is not billed when it comes before any output.';
  const extras = [
    cacheWrite > 0 &&
      `${pluralize(cacheWrite, 'token')} written to the cache${cacheWriteHour ? ` (${formatNumber(cacheWriteHour)} for an hour)` : ''}`,
    webSearches && pluralize(webSearches, 'web search', 'web searches'),
  ].filter(Boolean);
  return [
    estimated &&
      'Output tokens and cost are estimated from the text that arrived, as the reply ended before the API counted it. Hidden thinking adds to both.',
    extras.length > 0 && `The cost includes ${extras.join(' and ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function Figures({
  run: {
    id,
    diagnosis: { usage },
    reply,
    draft,
    target,
  },
}: {
  run: Run;
}): ReactElement {
  const cost = usage && estimateCost(usage, { ...draft, target });
  const notes = usage && costNotes(usage);
  const figures: [label: string, value: string | undefined, about?: string][] = [
    [
      'In',
      usage && `${formatNumber(usage.input)}${usage.cacheRead ? ` (${formatNumber(usage.cacheRead)} cached)` : ''}`,
      'Input tokens, including the prompt that describes the schema',
    ],
    ['Out', usage && outputText(usage), 'Output tokens, thinking included'],
    [
      reply.simulated ? 'Would cost' : 'Cost',
      usage?.unbilled ? 'Not billed' : cost === undefined ? undefined : `about ${dollars(cost)}`,
      `At the list prices of ${CATALOG_DATE}`,
    ],
    [
      'First token',
      reply.firstTokenMs === undefined ? undefined : duration(reply.firstTokenMs),
      'The first use of a schema adds the time to compile it. It is then kept for 24 hours.',
    ],
    ['Total', duration(reply.totalMs)],
  ];
  return (
    <footer className="@container relative shrink-0 space-y-1 border-t bg-canvas py-2 pr-10 pl-3 text-xs">
      <dl className="grid max-w-md grid-cols-[repeat(3,auto)] @sm:grid-cols-[repeat(5,auto)] justify-between gap-x-3 gap-y-1">
        {figures.map(
          ([label, value, about]) =>
            value && (
              <div key={label} title={about}>
                <dt className="text-muted">{label}</dt>
                <dd className="font-medium tabular-nums">{value}</dd>
              </div>
            ),
        )}
      </dl>
      <div className="absolute top-2.5 right-2">
        <PinButton id={id} />
      </div>
      {notes && <p className="text-muted">{notes}</p>}
      {usage && (reply.firstTokenMs ?? reply.totalMs) > SLOW_START_MS && (
        <p className="text-muted">
          If this schema was new, part of the wait was compiling it. That is not repeated for 24 hours.
        </p>
      )}
    </footer>
  );
}
