import type { Share } from '../../../core/cases/accuracy.ts';
import { formatNumber } from '../../../core/wording.ts';

export const outOf = ({ count, of }: Share): string => `${formatNumber(count)} of ${formatNumber(of)}`;

/** Never rounded to all or to none unless it is that. */
export const percentOf = (share: number): number =>
  share === 0 || share === 1 ? 100 * share : Math.min(Math.max(Math.round(100 * share), 1), 99);
