import { PROJECT_PLACEHOLDER } from '../api/describe.ts';
import type { Run } from '../run/run.ts';

export const SECRET_PLACEHOLDER = 'REDACTED';
export const STAND_INS = [PROJECT_PLACEHOLDER, SECRET_PLACEHOLDER];

/** In JSON text, an escape such as `\n` before a word is no part of it. */
const WORD_START = /(?:(?<![\w-])|(?<=\\[nrt]|\\u[0-9a-fA-F]{4}|%2F))/.source;
export const SECRET = new RegExp(
  [
    WORD_START + /(?:ya29\.[\w.-]{10,}|sk-ant-[\w-]{10,}|AIza[\w-]{35})/.source,
    `(?<=${WORD_START}Bearer )${/[\w.~+/-]{20,}=*/.source}`,
    /(?<="authorization_token\\{0,7}": ?\\{0,7}")[^"\\]+/.source,
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*-----END [A-Z ]{0,20}PRIVATE KEY-----/.source,
  ].join('|'),
  'g',
);
/** What says that the next word is a project: `projects/`, `--project=`, `"project_id": "`, `the project `. */
const AFTER_PROJECT = /(?<=[Pp]roject(?:s|[_ -]?[Ii][Dd])?\W{1,8}|PROJECT(?:_ID)?\W{1,8})/.source;
/** How Google names a project: `projects/ID`, `project 123`, ``Project `123` ``, `?project=ID`, `project_number:123`. */
const NAMED_PROJECT =
  /\bprojects(?:\\?\/|%2F)([a-z0-9][a-z0-9.:-]{4,99}[a-z0-9])|\bproject(?:_number|_id)?(?: `|=|:| (?=\d{6}))([a-z0-9][a-z0-9-]{4,99}[a-z0-9])/gi;
/** Far more than real runs name. It bounds the work that a snapshot can cause the server. */
const MAX_NAMES = 100;

/** What the upstream said in its own words, as opposed to what a model or the user wrote. */
function upstreamText({ url, reply, diagnosis }: Run): string {
  return [url, reply.status === 200 ? diagnosis.apiMessage : reply.body].join('\n');
}

/** The user's project, and any that these runs' addresses and errors name. */
export function projectNames(runs: Run[], project: string | undefined): string[] {
  const found = runs.flatMap((run) =>
    Array.from(upstreamText(run).matchAll(NAMED_PROJECT), (match) => match[1] ?? match[2] ?? ''),
  );
  return [...new Set([project ?? '', ...found])]
    .filter((name) => name !== '' && !/^PROJECT/.test(name))
    .slice(0, MAX_NAMES);
}

/** One pattern for all the words, or none if there are no words. */
export function wordPatterns(words: string[], before = WORD_START): RegExp[] {
  const escaped = words.map((word) => word.replace(/[^\w-]/g, '\\$&'));
  return words.length === 0 ? [] : [new RegExp(`${before}(?:${escaped.join('|')})(?![\\w-])`, 'g')];
}

/** For the user's own text, where an id that is a plain word, such as "string", may mean something else. */
export const projectPatterns = (names: string[]): RegExp[] => [
  ...wordPatterns(names.filter((name) => /[\d-]/.test(name))),
  ...wordPatterns(
    names.filter((name) => !/[\d-]/.test(name)),
    AFTER_PROJECT,
  ),
];

export type MaskedText = { text: string; hidden: { start: number; end: number }[] };

/** Blacks out keys and projects character for character, so that offsets into the text still hold. */
export function maskSecrets(texts: string[], names: string[]): MaskedText[] {
  const patterns = [SECRET, ...projectPatterns(names)];
  return texts.map((original) => {
    const hidden: MaskedText['hidden'] = [];
    const mask = (secret: string, start: number): string => {
      hidden.push({ start, end: start + secret.length });
      return '█'.repeat(secret.length);
    };
    return { text: patterns.reduce((rest, pattern) => rest.replace(pattern, mask), original), hidden };
  });
}
