import { type ReactElement, useMemo } from 'react';
import { type Share, toolConfusion } from '../../../core/cases/accuracy.ts';
import type { Line } from '../../../core/cases/line.ts';
import { formatNumber } from '../../../core/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { Letter, VariantHeading } from './Letter.tsx';
import { ShareCell } from './ShareCell.tsx';

type Mistake = { variant: number; called: string; count: number };
type Row = { expected: string; right: Share[]; mistakes: Mistake[] };

const MAX_ROWS = 200;
const MAX_MISTAKES = 12;

const weakest = ({ right }: Row): number => Math.min(...right.map(({ count, of }) => (of === 0 ? 1 : count / of)));

function rowsOf(lines: Line[], variants: number[]): Row[] {
  const rows = new Map<string, Row>();
  for (const variant of variants)
    for (const { expected, called, count } of toolConfusion(lines.filter(({ result }) => result.variant === variant))) {
      const row = rows.get(expected) ?? { expected, right: variants.map(() => ({ count: 0, of: 0 })), mistakes: [] };
      rows.set(expected, row);
      const share = row.right[variant] as Share;
      share.of += count;
      if (called === expected) share.count += count;
      else row.mistakes.push({ variant, called, count });
    }
  for (const { mistakes } of rows.values()) mistakes.sort((a, b) => b.count - a.count);
  return [...rows.values()].sort((a, b) => weakest(a) - weakest(b));
}

type Props = { lines: Line[]; variantCount: number; onOpen: (line: Line) => void };

/** Which tools are taken for which. It lists only the pairs that occur, as a matrix of many tools is nearly empty. */
export function ToolTable({ lines, variantCount, onOpen }: Props): ReactElement {
  const variants = useMemo(() => Array.from({ length: variantCount }, (_, variant) => variant), [variantCount]);
  const rows = useMemo(() => rowsOf(lines, variants), [lines, variants]);
  function openFirst(expected: string, { variant, called }: Mistake): void {
    const line = lines.find(
      ({ result, tools }) => result.variant === variant && tools?.expected === expected && tools.called === called,
    );
    if (line) onOpen(line);
  }
  return (
    <>
      <table aria-label="Tools expected and called" className="figures">
        <thead>
          <tr>
            <th>Expected</th>
            {variants.map((variant) => (
              <VariantHeading key={variant} variant={variant} of={variantCount} text="Called" />
            ))}
            <th className="w-full">Called instead</th>
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MAX_ROWS).map(({ expected, right, mistakes }) => (
            <tr key={expected}>
              <th scope="row">
                <span className="block w-max min-w-min max-w-[min(40vw,28rem)] font-mono">{expected}</span>
              </th>
              {variants.map((variant) => (
                <ShareCell key={variant} share={right[variant]} />
              ))}
              <td>
                <span className="flex flex-wrap items-center gap-1">
                  {mistakes.slice(0, MAX_MISTAKES).map((mistake) => (
                    <Button
                      key={`${mistake.variant} ${mistake.called}`}
                      look="outline"
                      title="Open the first of these cases"
                      className="font-normal!"
                      onClick={() => openFirst(expected, mistake)}
                    >
                      {variantCount > 1 && <Letter variant={mistake.variant} />}
                      <span className="font-mono">{mistake.called}</span>
                      <span className="text-muted">×{formatNumber(mistake.count)}</span>
                    </Button>
                  ))}
                  {mistakes.length > MAX_MISTAKES && `and ${formatNumber(mistakes.length - MAX_MISTAKES)} more`}
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MAX_ROWS && (
        <p className="p-3 text-muted text-xs">and {formatNumber(rows.length - MAX_ROWS)} more</p>
      )}
    </>
  );
}
