import { parseJson, readJson } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import { asObject, asString, isObject, type Json } from '../json/value.ts';
import { errorOf } from './error-body.ts';
import { bodyOfMessage } from './known-messages.ts';
import { endOfString, readPrinted, withoutEscapes } from './printed.ts';

/** An error or a reply, taken out of the text around it. The status is inferred where the text has none. */
export type Pasted = { status: number; body: string };

/** How many times a body may have been wrapped or escaped. */
const MAX_WRAPPERS = 6;
const MAX_LINE_LENGTH = 4000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with Escape
const COLOURS = /\x1b\[[\d;]*m/g;
const STATUS =
  /(?:\bError code: |\bstatus(?:[_ ]?code)?["']?[:= ] ?|\bHTTP(?:\/[\d.]+)? |Error:? \(?|^)([45]\d\d)\b(?![.,:-]\d)/im;
/** An SDK's own wording, which shows that even an unknown message is an error. */
const SDK_ERROR = /(?:\bError code: |\b(?:API ?|BadRequest|RateLimit|InternalServer)Error: )([45]\d\d)\b[ :-]*(.*)/;
const STATUS_LINE =
  /(?:^|[:/] ?|\d )([45]\d\d) (Overloaded|Too Many Requests|Bad Gateway|Service Unavailable|Gateway Time-?out|Internal Server Error)\s*$/;
const ERROR_CLASS = /\b(?:litellm|anthropic)(?:\.exceptions)?\.(\w+)Error: (.*)/;
const STATUS_OF_CLASS = new Map(
  Object.entries({
    BadRequest: 400,
    Authentication: 401,
    PermissionDenied: 403,
    NotFound: 404,
    RateLimit: 429,
    InternalServer: 500,
    ServiceUnavailable: 503,
    Overloaded: 529,
  }),
);
const CUT_MESSAGE = /^\{[^[]{0,300}"role": ?"assistant"[^[]{0,300}"content": ?\[/;
const STREAM_START = /(?:^|\s)(?:event: ?(?:message_start|error)\r?$|data: ?\{"type": ?"(?:message_start|error)")/m;
const LOG_KEYS = ['level', 'levelname', 'severity', 'textPayload', 'jsonPayload', 'log', 'msg', 'error', 'exception'];

function statusIn(text: string): number | undefined {
  const digits = STATUS.exec(text)?.[1];
  return digits ? Number(digits) : undefined;
}

const lastOf = <T>(all: T[], read: (each: T) => Pasted | undefined): Pasted | undefined =>
  all.reduceRight<Pasted | undefined>((found, each) => found ?? read(each), undefined);

function fromValue(value: Json | undefined, depth: number, stated?: number): Pasted | undefined {
  if (depth > MAX_WRAPPERS) return undefined;
  if (typeof value === 'string') return fromText(value, depth + 1, stated);
  if (Array.isArray(value)) return lastOf(value, (item) => fromValue(item, depth + 1, stated));
  if (!isObject(value)) return undefined;
  if (Array.isArray(value.content) && value.role === 'assistant' && 'stop_reason' in value)
    return { status: 200, body: stringify(value) };
  const { type, status, message } = asObject(value.error);
  const error = errorOf(value);
  const isApi =
    value.type === 'error' ||
    (type === undefined ? /^[A-Z_]+$/.test(asString(status) ?? '') : error?.status !== undefined);
  if (error && value.error === 'invalid_grant') return { status: stated ?? 400, body: stringify(value) };
  if (error && isApi && typeof message === 'string') {
    // A gateway quotes the API's error in the message of its own.
    const quoted = fromObjects(message, depth + 1, stated);
    const implied = bodyOfMessage(message)?.status;
    const own = stated ?? (type === 'overloaded_error' ? implied : undefined) ?? error.status ?? implied ?? 400;
    return quoted ?? { status: own, body: stringify(value) };
  }
  const own = statusIn(`status ${stringify(value.status ?? value.status_code ?? value.statusCode ?? null)}`);
  return lastOf(Object.values(value), (member) => fromValue(member, depth + 1, own ?? stated));
}

/** The last one counts, as a traceback ends with what was raised. */
function fromObjects(text: string, depth: number, stated?: number): Pasted | undefined {
  const opening = /\{\s*(?:["']|\w+:)|\bb['"](?=[{[]|event:)/g;
  let found: Pasted | undefined;
  let from = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const { index } = match;
    let { value, end } = text[index] === 'b' ? readBytes(text, index + 1) : readPrinted(text, index);
    const lineBefore = text.slice(Math.max(from, index - 200), index).replace(/^.*\n/s, '');
    found = fromValue(value, depth, statusIn(lineBefore) ?? stated) ?? found;
    end = Math.max(end, opening.lastIndex);
    [from, opening.lastIndex] = [end, end];
  }
  return found;
}

function readBytes(text: string, quote: number): { value?: Json; end: number } {
  const end = endOfString(text, quote);
  return end < 0 ? { end: quote } : { value: withoutEscapes(text.slice(quote + 1, end - 1), true), end };
}

/** Keeps the events' own lines, without what a logger put before each. */
function fromStream(text: string): Pasted | undefined {
  if (!STREAM_START.test(text)) return undefined;
  const lines = text.split(/\r?\n/).flatMap((line) => /(?:^|\s)((?:event|data):.*)/s.exec(line)?.[1] ?? []);
  return { status: 200, body: lines.map((line) => (line.startsWith('data') ? `${line}\n\n` : `${line}\n`)).join('') };
}

function fromLine(whole: string, stated?: number): Pasted | undefined {
  const line = whole.slice(0, MAX_LINE_LENGTH);
  const known = bodyOfMessage(line);
  if (known) return { ...known, status: statusIn(line) ?? stated ?? known.status };
  const [, status, message = ''] = SDK_ERROR.exec(line) ?? STATUS_LINE.exec(line) ?? [];
  if (status) return { status: Number(status), body: message };
  const [, name = '', words = ''] = ERROR_CLASS.exec(line) ?? [];
  const implied = STATUS_OF_CLASS.get(name);
  return implied ? { status: implied, body: words } : undefined;
}

function fromText(text: string, depth: number, stated?: number): Pasted | undefined {
  if (depth > MAX_WRAPPERS) return undefined;
  const found = fromStream(text) ?? fromObjects(text, depth, stated);
  if (found) return found;
  if (/\{(?:\\+n|\s)*\\+["']/.test(text)) return fromText(withoutEscapes(text), depth + 1, stated);
  return lastOf(text.split('\n'), (line) => fromLine(line, stated));
}

/** A JSON document that only mentions an error, such as a schema or a request, is not one. */
function isLogged(value: Json): boolean {
  if (typeof value === 'string') return true;
  const entry = asObject(Array.isArray(value) ? value.at(-1) : value);
  const isExchange = 'status' in entry && 'body' in entry;
  const isBatchLine = 'custom_id' in entry && ('result' in entry || 'response' in entry);
  const isTimed = 'message' in entry && ['time', 'timestamp', '@timestamp'].some((key) => key in entry);
  return isExchange || isBatchLine || isTimed || 'stop_reason' in entry || LOG_KEYS.some((key) => key in entry);
}

/** Finds the API's error or reply in a text that was copied from a log or a terminal. */
export function readPasted(copied: string): Pasted | undefined {
  const text = copied.replace(COLOURS, '').trim();
  const whole = readJson(text);
  if (whole !== undefined) return isLogged(whole) ? fromValue(whole, 0) : undefined;
  if (CUT_MESSAGE.test(text) && parseJson(text).error?.cause === 'end') return { status: 200, body: text };
  return fromText(text, 0, statusIn(/^HTTP\/[\d.]+ \d+/.exec(text)?.[0] ?? ''));
}
