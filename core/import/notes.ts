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
