import { PROJECT_PLACEHOLDER } from '../api/describe.ts';
import type { Draft } from '../draft/draft.ts';
import { mapStreamedText } from './deltas.ts';
import { projectNames, projectPatterns, SECRET, SECRET_PLACEHOLDER, STAND_INS, wordPatterns } from './secrets.ts';
import { Snapshot, writeSnapshot } from './snapshot.ts';

/** Fields whose values are the format's own words, whatever a project is called. */
const FIXED = new Set(['kind', 'type', 'hash']);

/** Records whose keys are the user's words. */
const KEYED = new Set(['match', 'toolDescriptions']);

/** Copies only what changes, as a snapshot can hold millions of values. */
function mapStrings<T>(value: T, change: (text: string) => string, isKeyed = false): T {
  if (typeof value === 'string') return change(value) as T;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => mapStrings(item, change));
    return items.every((item, index) => item === value[index]) ? value : (items as T);
  }
  const entries = Object.entries(value).map(([key, item]): [string, unknown] =>
    isKeyed
      ? [change(key), mapStrings(item, change)]
      : [key, FIXED.has(key) ? item : mapStrings(item, change, KEYED.has(key))],
  );
  const isSame = !isKeyed && entries.every(([key, item]) => item === Reflect.get(value, key));
  return isSame ? value : (Object.fromEntries(entries) as T);
}

const remover =
  (patterns: RegExp[]) =>
  (text: string): string =>
    patterns.reduce((rest, pattern) => rest.replace(pattern, PROJECT_PLACEHOLDER), text);

/** Takes out credentials, and the project's id and number wherever they appear. */
export function redact(snapshot: Snapshot, project: string | undefined): Snapshot {
  const names = projectNames(snapshot.runs, project);
  const fromUpstream = remover(wordPatterns(names));
  const withoutNames = remover(projectPatterns(names));
  const fromAnywhere = (text: string): string => withoutNames(text).replace(SECRET, SECRET_PLACEHOLDER);
  const runs = snapshot.runs.map((run) => {
    const { kind, cause, actions, ...words } = run.diagnosis;
    if (run.reply.status === 200)
      return {
        ...run,
        url: fromUpstream(run.url),
        reply: { ...run.reply, body: mapStreamedText(run.reply.body, fromAnywhere) },
        diagnosis: { ...run.diagnosis, apiMessage: words.apiMessage && fromUpstream(words.apiMessage) },
      };
    return {
      ...run,
      url: fromUpstream(run.url),
      reply: mapStrings(run.reply, fromUpstream),
      diagnosis: { kind, cause, actions, ...mapStrings(words, fromUpstream) },
    };
  });
  const { files, ...rest } = { ...snapshot, runs };
  return { ...mapStrings(rest, fromAnywhere), files };
}

/** Whether `value` would be written as the JSON that was read as `parsed`, in any order of keys. */
function isWrittenAs(value: unknown, parsed: unknown): boolean {
  if (typeof value !== 'object' || typeof parsed !== 'object' || !value || !parsed) return value === parsed;
  if (Array.isArray(value))
    return (
      Array.isArray(parsed) &&
      value.length === parsed.length &&
      value.every((item, index) => isWrittenAs(item, parsed[index]))
    );
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return (
    entries.length === Object.keys(parsed).length &&
    entries.every(([key, item]) => isWrittenAs(item, Reflect.get(parsed, key)))
  );
}

/** Indenting a longer text could take it past the size limit. */
const MAX_INDENTED_LENGTH = 1_000_000;

/** A snapshot's text without the project, credentials, or any field that the format lacks. One that has nothing to take out stays byte for byte. */
export function withoutProject(
  text: string,
  { snapshot, parsed }: { snapshot: Snapshot; parsed: unknown },
  project: string | undefined,
): string {
  const clean = redact(snapshot, project);
  if (isWrittenAs(clean, parsed)) return text;
  const valid = Snapshot.parse(clean);
  return text.length > MAX_INDENTED_LENGTH ? JSON.stringify(valid) : writeSnapshot(valid);
}

/** The stand-ins that `redact` put into the user's own draft, which then differs from what they wrote. */
export function standInsAdded(written: Draft, shared: Draft): string[] {
  const count = (draft: Draft, word: string): number => JSON.stringify(draft).split(word).length;
  return STAND_INS.filter((word) => count(shared, word) > count(written, word));
}
