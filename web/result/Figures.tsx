import type { ReactElement } from 'react';
import { dollars, estimateCost } from '../../core/reply/cost.ts';
import { CATALOG_DATE } from '../../core/request/models.ts';
import type { Run } from '../../core/run/run.ts';
import { figure } from '../../core/wording.ts';
import { PinButton } from '../history/PinButton.tsx';
import { duration } from '../ui/format.ts';

const SLOW_START_MS = 5000;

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
  const figures: [label: string, value: string | undefined, about?: string][] = [
    [
      'In',
      usage && `${figure(usage.input)}${usage.cacheRead ? ` (${figure(usage.cacheRead)} cached)` : ''}`,
      'Input tokens, including the prompt that describes the schema',
    ],
    [
      'Out',
      usage && `${figure(usage.output)}${usage.thinking ? ` (${figure(usage.thinking)} thinking)` : ''}`,
      'Output tokens, thinking included',
    ],
    [
      reply.simulated ? 'Would cost' : 'Cost',
      cost === undefined ? undefined : `about ${dollars(cost)}`,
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
      {usage && (reply.firstTokenMs ?? reply.totalMs) > SLOW_START_MS && (
        <p className="text-muted">
          If this schema was new, part of the wait was compiling it. That is not repeated for 24 hours.
        </p>
      )}
    </footer>
  );
}
