import type { ReactElement } from 'react';
import type { Analysis, Meter } from '../../../core/draft/analyse.ts';
import { BUDGETS } from '../../../core/schema/subset.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { reveal } from '../../state/view.ts';
import { Popover } from '../../ui/Popover.tsx';

type Name = keyof Analysis['meters'];

const METERS: [Name, label: string, about: string][] = [
  ['optional', 'Optional', 'Properties that are not required, across the output schema and all strict tools.'],
  [
    'unions',
    'Unions',
    'Properties that are nullable or have several types, across the output schema and all strict tools.',
  ],
  ['strictTools', 'Strict tools', 'Tools whose schema is enforced. Other tools don’t count toward any limit.'],
  [
    'risk',
    'Complexity',
    'An estimate of the risk of “Schema is too complex”. The API does not disclose its limit. The heaviest parts, with their weights:',
  ],
];

const riskName = (level: number): string => (level >= 1 ? 'high' : level >= 0.7 ? 'medium' : 'low');

function Items({ name, meter, close }: { name: Name; meter: Meter; close: () => void }): ReactElement {
  const items = meter.items.map((item, key) => ({ ...item, key }));
  return (
    <ul className="max-h-72 overflow-auto border-t p-1">
      {items.map((item) => (
        <li key={item.key}>
          <button
            type="button"
            className="flex w-full justify-between gap-3 rounded-md px-2 py-1 text-left hover:bg-hover"
            onClick={() => {
              close();
              reveal(item);
            }}
          >
            <span className="code truncate">{item.label}</span>
            <span className="text-muted tabular-nums">
              {name === 'risk' ? Math.round(item.times) : item.times > 1 && `× ${item.times}`}
            </span>
          </button>
        </li>
      ))}
      {items.length === 0 && <li className="px-2 py-1 text-muted">Nothing is counted.</li>}
    </ul>
  );
}

export function Meters(): ReactElement {
  const meters = useAnalysis(({ analysis }) => analysis?.meters);
  return (
    <div className="@container grid shrink-0 grid-cols-[repeat(4,auto)] border-t bg-canvas px-1">
      {METERS.map(([name, label, about]) => {
        const meter = meters?.[name] ?? { used: 0, items: [] };
        const share = name === 'risk' ? meter.used : meter.used / BUDGETS[name];
        const isOver = name === 'risk' ? share >= 1 : share > 1;
        const trigger = (
          <button
            type="button"
            className="flex min-w-0 flex-col justify-between gap-1 rounded-md px-2 pt-1.5 pb-2 text-xs hover:bg-hover"
          >
            <span className="flex justify-between gap-x-2 whitespace-nowrap text-left @max-[500px]:flex-col">
              <span className="text-muted">{label} </span>
              <span className={`font-medium tabular-nums ${isOver ? 'text-bad' : ''}`}>
                {!meters ? '–' : name === 'risk' ? `est. ${riskName(share)}` : `${meter.used}/${BUDGETS[name]}`}
              </span>
            </span>
            <span className="block h-1 overflow-hidden rounded-full bg-line">
              <span
                className={`block h-full ${isOver ? 'bg-bad' : share >= 0.7 ? 'bg-warn' : 'bg-accent'}`}
                style={{ width: `${Math.min(share, 1) * 100}%` }}
              />
            </span>
          </button>
        );
        return (
          <Popover key={name} label={label} trigger={trigger}>
            {(close) => (
              <>
                <p className="p-3 text-muted">{about}</p>
                <Items name={name} meter={meter} close={close} />
              </>
            )}
          </Popover>
        );
      })}
    </div>
  );
}
