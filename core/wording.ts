import type { Mark } from './json/pointer.ts';
import { describePointer } from './json/pointer.ts';

export const formatNumber = (count: number): string => count.toLocaleString('en');
export const pluralize = (count: number, one: string, many = `${one}s`): string =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;

export const placeName = (pointer: string): string => (pointer === '' ? 'the root' : `\`${describePointer(pointer)}\``);

/** The follow-up that tells the model what to correct. */
export function correction(violations: (Mark & { asWritten?: string })[]): string {
  const lines = violations
    .slice(0, 20)
    .map(
      ({ pointer, message, asWritten }) => `- At ${placeName(pointer)}: ${message}${asWritten ? ` ${asWritten}` : ''}`,
    );
  return `That does not fit the schema:\n${lines.join('\n')}\nGive it again with these points corrected.`;
}

/** For places that cannot set code apart, such as a tooltip. */
export const withoutBackticks = (text: string): string => text.replaceAll('`', '');
