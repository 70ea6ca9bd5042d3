import { Readable } from 'node:stream';
import { type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { readJson } from '../../core/json/parse.ts';
import { isObject, type JsonObject } from '../../core/json/value.ts';
import { sleep } from '../../core/run/retry.ts';
import { Failure } from '../failure.ts';
import type { ProxySettings } from '../settings.ts';
import { unreachable } from '../upstreams/post.ts';
import { UsageError } from '../usage-error.ts';
import { ServiceError, type Submission } from './service.ts';

/** How often a step is tried again. Before a job exists little is lost by giving up, and afterwards it may be hours. */
export const RETRIES = { brief: 4, patient: 25 };
const FIRST_WAIT_MS = 500;
const MAX_WAIT_MS = 60_000;
const TIMEOUT_MS = 60_000;
const UPLOAD_TIMEOUT_MS = 600_000;
const LF = 10;

export type Explain = (status: number, body: string) => ServiceError['diagnosis'];
export type Call = { url: string; explain: Explain; json?: unknown; upload?: Submission; type?: string };
export type Credentials = { headers(signal: AbortSignal): Promise<Record<string, string>>; forget?(): void };

export const backOff = (attempt: number, { retryAfterMs }: ServiceError): number =>
  Math.min(Math.max(FIRST_WAIT_MS * 2 ** attempt, retryAfterMs), MAX_WAIT_MS);

export async function retrying<Value>(
  retries: number,
  signal: AbortSignal,
  work: () => Promise<Value>,
): Promise<Value> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof ServiceError && error.isTemporary) || attempt >= retries) throw error;
      await sleep(backOff(attempt, error), signal);
    }
  }
}

/** Calls to a batch service. As online, redirects are not followed, so credentials go to one host. */
export class JobHttp {
  private readonly dispatcher: Dispatcher;

  constructor(
    proxy: ProxySettings,
    private readonly credentials: Credentials,
    readonly signal: AbortSignal,
  ) {
    this.dispatcher = new EnvHttpProxyAgent(proxy);
  }

  async text(call: Call): Promise<string> {
    const body = await this.send(call);
    return body.text().catch((error) => Promise.reject(this.errorOf(call, error)));
  }

  async json(call: Call): Promise<JsonObject> {
    const text = await this.text(call);
    const value = readJson(text);
    if (!isObject(value)) throw new ServiceError(call.explain(200, text), 200);
    return value;
  }

  /** A download that breaks off is made again, and goes on after the lines that it has given. */
  async *lines(call: Call): AsyncGenerator<string> {
    let given = 0;
    for (let attempt = 0; ; attempt++) {
      try {
        let number = 0;
        for await (const line of splitLines(await this.send(call))) {
          if (++number <= given) continue;
          given++;
          attempt = 0;
          if (line.trim()) yield line;
        }
        return;
      } catch (thrown) {
        const error = this.errorOf(call, thrown);
        if (!(error instanceof ServiceError && error.isTemporary) || attempt >= RETRIES.patient) throw error;
        await sleep(backOff(attempt, error), this.signal);
      }
    }
  }

  private errorOf({ url, explain }: Call, error: unknown): unknown {
    if (this.signal.aborted) return this.signal.reason;
    if (error instanceof ServiceError || error instanceof UsageError) return error;
    if (error instanceof Failure)
      return new ServiceError(explain(error.status, JSON.stringify(error.envelope)), error.status);
    const { code } = error as NodeJS.ErrnoException;
    const { envelope } = unreachable(url, code === 'UND_ERR_HEADERS_TIMEOUT' ? 'timed out' : code);
    return new ServiceError(explain(502, JSON.stringify(envelope)), 0);
  }

  private async send(call: Call, mayRenewToken = true): Promise<Dispatcher.ResponseData['body']> {
    const { url, explain, json, upload, type = 'application/json' } = call;
    const { dispatcher, signal, credentials } = this;
    const isPost = upload !== undefined || json !== undefined;
    try {
      const { statusCode, headers, body } = await request(url, {
        dispatcher,
        signal,
        method: isPost ? 'POST' : 'GET',
        headers: {
          ...(await credentials.headers(signal)),
          'accept-encoding': 'identity',
          ...(isPost && { 'content-type': type }),
          ...(upload && { 'content-length': String(upload.bytes) }),
        },
        body: upload ? Readable.from(upload.content(), { objectMode: false }) : JSON.stringify(json),
        headersTimeout: upload ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS,
        bodyTimeout: TIMEOUT_MS,
      });
      if (statusCode < 300) return body;
      const text = await body.text();
      if (statusCode === 401 && mayRenewToken && credentials.forget) {
        credentials.forget();
        return await this.send(call, false);
      }
      throw new ServiceError(explain(statusCode, text), statusCode, Number(headers['retry-after']) * 1000 || 0);
    } catch (error) {
      throw this.errorOf(call, error);
    }
  }
}

/** Node's readline also splits at characters that JSON may hold. */
async function* splitLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let held: Buffer[] = [];
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(LF); end >= 0; end = chunk.indexOf(LF, start)) {
      yield Buffer.concat([...held, chunk.subarray(start, end)]).toString();
      held = [];
      start = end + 1;
    }
    held.push(chunk.subarray(start));
  }
  yield Buffer.concat(held).toString();
}
