import { PROJECT_PLACEHOLDER } from '../api/describe.ts';
import type { Draft } from '../draft/draft.ts';
import { equal } from '../json/value.ts';
import type { Run } from '../run/run.ts';
import { mapStreamedText } from './deltas.ts';
import { Snapshot, writeSnapshot } from './snapshot.ts';

/** In JSON text, an escape such as `\n` before a word is no part of it. */
const WORD_START = /(?:(?<![\w-])|(?<=\\[nrt]|\\u[0-9a-fA-F]{4}|%2F))/.source;
const SECRET = new RegExp(
  [
    WORD_START + /(?:ya29\.[\w.-]{10,}|sk-ant-[\w-]{10,}|AIza[\w-]{35})/.source,
    `(?<=${WORD_START}Bearer )${/[\w.~+/-]{20,}=*/.source}`,
    /(?<="authorization_token\\{0,7}": ?\\{0,7}")[^"\\]+/.source,
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*-----END [A-Z ]{0,20}PRIVATE KEY-----/.source,
  ].join('|'),
  'g',
);
const SECRET_PLACEHOLDER = 'REDACTED';
/** What says that the next word is a project: `projects/`, `--project=`, `"project_id": "`, `the project `. */
const AFTER_PROJECT = /(?<=[Pp]roject(?:s|[_ -]?[Ii][Dd])?\W{1,8}|PROJECT(?:_ID)?\W{1,8})/.source;
/** How Google names a project: `projects/ID`, `project 123`, ``Project `123` ``, `?project=ID`, `project_number:123`. */
const NAMED_PROJECT =
  /\bprojects(?:\\?\/|%2F)([a-z0-9][a-z0-9.:-]{4,99}[a-z0-9])|\bproject(?:_number|_id)?(?: `|=|:| (?=\d{6}))([a-z0-9][a-z0-9-]{4,99}[a-z0-9])/gi;
/** Far more than real runs name. It bounds the work that a snapshot can cause the server. */
const MAX_NAMES = 100;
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

function remover(names: string[], before = WORD_START): (text: string) => string {
  const escaped = names.map((name) => name.replace(/[^\w-]/g, '\\$&'));
  const pattern = new RegExp(`${before}(?:${escaped.join('|')})(?![\\w-])`, 'g');
  return (text) => (names.length === 0 ? text : text.replace(pattern, PROJECT_PLACEHOLDER));
}

/** What the upstream said in its own words, as opposed to what a model or the user wrote. */
function upstreamText({ url, reply, diagnosis }: Run): string {
  return [url, reply.status === 200 ? diagnosis.apiMessage : reply.body].join('\n');
}

/** Takes out credentials, and the project's id and number wherever they appear. */
export function redact(snapshot: Snapshot, project: string | undefined): Snapshot {
  const found = snapshot.runs.flatMap((run) =>
    Array.from(upstreamText(run).matchAll(NAMED_PROJECT), (match) => match[1] ?? match[2] ?? ''),
  );
  const names = [...new Set([project ?? '', ...found])]
    .filter((name) => name !== '' && !/^PROJECT/.test(name))
    .slice(0, MAX_NAMES);
  const fromUpstream = remover(names);
  // An id that is a plain word, such as "string", may mean something else in a schema or a prompt.
  const unmistakable = remover(names.filter((name) => /[\d-]/.test(name)));
  const introduced = remover(
    names.filter((name) => !/[\d-]/.test(name)),
    AFTER_PROJECT,
  );
  const fromAnywhere = (text: string): string => introduced(unmistakable(text)).replace(SECRET, SECRET_PLACEHOLDER);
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
  return [PROJECT_PLACEHOLDER, SECRET_PLACEHOLDER].filter((word) => count(shared, word) > count(written, word));
}
