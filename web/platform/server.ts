import { CallFailed, failureEnvelope } from '../../core/api/protocol.ts';
import type { Incoming } from '../../core/run/receive.ts';

export const SERVER_DOWN = failureEnvelope(
  'unreachable',
  'Formwork’s server is not responding. Check that it is still running.',
  'server-down',
);
const SIGNED_OUT = failureEnvelope('sign-in', 'Your sign-in has expired. Reload the page to sign in again.');

/** Identity-Aware Proxy answers an expired session with 401 if it sees this header, and else with a redirect. */
const AJAX = { 'x-requested-with': 'XMLHttpRequest' };

/** `fetch` for Formwork's own server. A proxy's redirect to its sign-in page is not followed, as it would fail unnamed. */
export const fetchServer = (
  path: string,
  options: RequestInit & { headers?: Record<string, string> } = {},
): Promise<Response> => fetch(path, { ...options, headers: { ...options.headers, ...AJAX }, redirect: 'manual' });

/** Any answer of Formwork's server. It fails, in plain words, only if none comes. */
export async function answered(request: Promise<Response>): Promise<Response> {
  const response = await request.catch(() => Promise.reject(new CallFailed(SERVER_DOWN)));
  const isFromIap = response.status === 401 && response.headers.has('x-goog-iap-generated-response');
  if (isFromIap || response.type === 'opaqueredirect') throw new CallFailed(SIGNED_OUT);
  return response;
}

/** Fails with the server's own message, unless the answer is a success or has one of the `allowed` statuses. */
export async function succeeded(request: Promise<Response>, allowed: number[] = []): Promise<Response> {
  const response = await answered(request);
  if (response.ok || allowed.includes(response.status)) return response;
  if (response.status === 401) throw new CallFailed(SIGNED_OUT);
  const body = await response.json().catch(() => undefined);
  throw new Error(body?.formwork?.message ?? `Formwork’s server returned ${response.status}.`);
}

export async function* chunksOf(body: ReadableStream<Uint8Array> | null): AsyncGenerator<Uint8Array> {
  const reader = body?.getReader();
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) yield next.value;
}

export const incoming = ({ status, headers, body }: Response): Incoming => ({ status, headers, body: chunksOf(body) });

export type PostOptions = { headers: Record<string, string>; body: string; signal?: AbortSignal };
export type Post = (path: string, options: PostOptions) => Promise<Incoming>;

/** Makes a call on a connection of its own. */
export const postCall: Post = async (path, options) =>
  incoming(await answered(fetchServer(path, { ...options, method: 'POST' })));
