import { PROJECT_PLACEHOLDER } from '../api/describe.ts';
import type { Draft } from '../draft/draft.ts';
import { equal } from '../json/value.ts';
import { mapStreamedText } from './deltas.ts';
import { projectNames, projectPatterns, SECRET, SECRET_PLACEHOLDER, STAND_INS, wordPatterns } from './secrets.ts';
import { Snapshot, writeSnapshot } from './snapshot.ts';

/** Fields whose values are the format's own words, whatever a project is called. */
const FIXED = new Set(['kind', 'type', 'hash']);

/** Records whose keys are the user's words. */
const KEYED = new Set(['match', 'toolDescriptions']);

function mapStrings<T>(value: T, change: (text: string) => string, isKeyed = false): T {
  if (typeof value === 'string') return change(value) as T;
  if (typeof value !== 'object' || value === null) return value;
  return (
    Array.isArray(value)
      ? value.map((item) => mapStrings(item, change))
      : Object.fromEntries(
          Object.entries(value).map(([key, item]) =>
            isKeyed
              ? [change(key), mapStrings(item, change)]
              : [key, FIXED.has(key) ? item : mapStrings(item, change, KEYED.has(key))],
          ),
        )
  ) as T;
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

/** A snapshot's text without the project, credentials, or any field that the format lacks. One that has nothing to take out stays byte for byte. */
export function withoutProject(text: string, snapshot: Snapshot, project: string | undefined): string {
  const clean = Snapshot.parse(redact(snapshot, project));
  return equal(JSON.parse(JSON.stringify(clean)), JSON.parse(text.trimStart())) ? text : writeSnapshot(clean);
}

/** The stand-ins that `redact` put into the user's own draft, which then differs from what they wrote. */
export function standInsAdded(written: Draft, shared: Draft): string[] {
  const count = (draft: Draft, word: string): number => JSON.stringify(draft).split(word).length;
  return STAND_INS.filter((word) => count(shared, word) > count(written, word));
}
