import type { Sending } from './found.ts';

const MAX_NAMED = 8;

/** Names for a note, as code. */
export function listed(names: Iterable<string>): string {
  const all = [...new Set(names)];
  const shown = all.slice(0, MAX_NAMED).map((name) => `\`${name}\``);
  return shown.join(', ') + (all.length > MAX_NAMED ? ` and ${all.length - MAX_NAMED} more` : '');
}

/** One note about some names, or none if there are none. */
export const noteOn = (words: string, names: string[]): string[] =>
  names.length > 0 ? [`${words}: ${listed(names)}.`] : [];

export const withLf = (text: string): string => text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');

/** Says how each schema was taken to be sent, where its source shows that. */
export function sendingNotes(schemas: { name: string; sending?: Sending }[]): string[] {
  const ways = new Map<string, string[]>();
  for (const { name, sending } of schemas) {
    if (!sending) continue;
    const way =
      sending.via === 'helper'
        ? `Treated as sent through \`${sending.by}\`, which closes objects and moves constraints into descriptions`
        : 'Treated as sent directly, with no SDK helper to close objects or remove constraints';
    ways.set(way, [...(ways.get(way) ?? []), name]);
  }
  return [...ways].flatMap(([way, names]) => noteOn(way, names));
}
