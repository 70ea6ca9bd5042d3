import { equal } from '../json/value.ts';
import { PROJECT_PLACEHOLDER } from '../request/describe.ts';
import type { Run } from '../run/run.ts';
import { readSnapshot, Snapshot, writeSnapshot } from './snapshot.ts';

const SECRET =
  /\bya29\.[\w.-]{10,}|\bsk-ant-[\w-]{10,}|\bAIza[\w-]{35}|(?<=\bBearer )[\w.~+/-]{20,}=*|(?<="authorization_token": ?")[^"]+|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*-----END [A-Z ]{0,20}PRIVATE KEY-----/g;
/** How Google names a project: `projects/ID`, `project 123`, ``Project `123` ``, `?project=ID`, `project_number:123`. */
const NAMED_PROJECT =
  /\bprojects(?:\\?\/|%2F)([a-z0-9][a-z0-9.:-]{4,99}[a-z0-9])|\bproject(?:_number|_id)?(?: `|=|:| (?=\d{6}))([a-z0-9][a-z0-9-]{4,99}[a-z0-9])/gi;
/** Far more than real runs name. It bounds the work that a snapshot can cause the server. */
const MOST_NAMES = 100;
/** Fields whose values are the format's own words, whatever a project is called. */
const FIXED = new Set(['kind', 'type', 'hash']);

function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (typeof value !== 'object' || value === null) return value;
  return (
    Array.isArray(value)
      ? value.map((item) => mapStrings(item, change))
      : Object.fromEntries(
          Object.entries(value).map(([key, item]) => [key, FIXED.has(key) ? item : mapStrings(item, change)]),
        )
  ) as T;
}

function remover(names: string[]): (text: string) => string {
  const escaped = names.map((name) => name.replace(/[^\w-]/g, '\\$&'));
  // An escape such as `\n` before a name is no part of a longer word.
  const pattern = new RegExp(`(?:(?<![\\w-])|(?<=\\\\[nrt]|%2F))(?:${escaped.join('|')})(?![\\w-])`, 'g');
  return (text) => (names.length === 0 ? text : text.replace(pattern, PROJECT_PLACEHOLDER));
}

/** What the upstream said in its own words, as opposed to what a model or the user wrote. */
function upstreamWords({ url, reply, diagnosis }: Run): string {
  return [url, reply.status === 200 ? diagnosis.apiMessage : reply.body].join('\n');
}

/** Takes out credentials, and the project's id and number wherever they stand. */
export function redact(snapshot: Snapshot, project: string | undefined): Snapshot {
  const found = snapshot.runs.flatMap((run) =>
    Array.from(upstreamWords(run).matchAll(NAMED_PROJECT), (match) => match[1] ?? match[2] ?? ''),
  );
  const names = [...new Set([project ?? '', ...found])]
    .filter((name) => name !== '' && !/^PROJECT/.test(name))
    .slice(0, MOST_NAMES);
  const fromUpstream = remover(names);
  // An id that is a plain word, such as "string", may mean something else in a schema or a prompt.
  const fromAnywhere = remover(names.filter((name) => /[\d-]/.test(name)));
  const runs = snapshot.runs.map((run) => {
    const { kind, cause, actions, ...words } = run.diagnosis;
    if (run.reply.status === 200)
      return {
        ...run,
        url: fromUpstream(run.url),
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
  return { ...mapStrings(rest, (text) => fromAnywhere(text).replace(SECRET, 'REDACTED')), files };
}

/** A snapshot's text without the project in it, or any field that the format lacks. One that has nothing to take out stays byte for byte. */
export function withoutProject(text: string, project: string | undefined): string {
  const read = readSnapshot(text);
  if ('error' in read) return text;
  const clean = Snapshot.parse(redact(read.snapshot, project));
  return equal(JSON.parse(JSON.stringify(clean)), JSON.parse(text.trimStart())) ? text : writeSnapshot(clean);
}
