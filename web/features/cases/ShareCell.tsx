import type { ReactElement } from 'react';
import type { Share } from '../../../core/cases/accuracy.ts';
import { outOf, percentOf } from './shares.ts';

/** A share that should be whole. One that falls short stands out by weight as well as by colour. */
export function ShareCell({ share }: { share?: Share }): ReactElement {
  if (!share?.of) return <td className="text-right text-muted">–</td>;
  const isShort = share.count < share.of;
  return (
    <td className={`whitespace-nowrap text-right tabular-nums ${isShort ? 'bg-bad-soft' : 'text-muted'}`}>
      {outOf(share)}{' '}
      <span className={`inline-block w-10 max-md:hidden ${isShort ? 'font-semibold text-bad' : ''}`}>
        {percentOf(share.count / share.of)}%
      </span>
    </td>
  );
}
