import { EnvHttpProxyAgent, request } from 'undici';
import { isForwardedHeader } from '../../core/api/protocol.ts';
import { Failure } from '../failure.ts';
import type { ProxySettings } from '../settings.ts';
import type { Call, Reply } from './upstream.ts';

/** Without streaming, a reply sends nothing until it is complete, and compiling a schema alone may take three minutes. */
const TIMEOUT_MINUTES = 10;

export type Post = (url: string, headers: Record<string, string>, call: Call) => Promise<Reply>;

export function unreachable(url: string, code: string | undefined): Failure {
  const { host } = new URL(url);
  return new Failure(
    'unreachable',
    code === 'UND_ERR_HEADERS_TIMEOUT'
      ? `${host} did not answer within ${TIMEOUT_MINUTES} minutes.`
      : `Could not reach ${host} (${code ?? 'no connection'}). Check the network, and HTTPS_PROXY if you need a proxy.`,
  );
}

/** undici's `request` neither follows redirects nor decodes bodies, so credentials go to one host and bytes are unchanged. */
export function createPost(proxy: ProxySettings): Post {
  const dispatcher = new EnvHttpProxyAgent(proxy);
  return async (url, headers, { body, signal }) => {
    const response = await request(url, {
      dispatcher,
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json', 'accept-encoding': 'identity' },
      body,
      signal,
      headersTimeout: TIMEOUT_MINUTES * 60_000,
      bodyTimeout: TIMEOUT_MINUTES * 60_000,
    }).catch((error: NodeJS.ErrnoException) => {
      signal?.throwIfAborted();
      throw unreachable(url, error.code);
    });
    const forwarded = Object.entries(response.headers).filter(([name]) => isForwardedHeader(name));
    return {
      status: response.statusCode,
      headers: Object.fromEntries(forwarded.map(([name, value]) => [name, String(value)])),
      body: response.body,
    };
  };
}
