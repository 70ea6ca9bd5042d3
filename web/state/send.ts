import { betaHeaders } from '../../core/api/betas.ts';
import { describeCall } from '../../core/api/describe.ts';
import type { Target } from '../../core/api/endpoint.ts';
import type { Scenario } from '../../core/api/scenarios.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { newId } from '../../core/draft/draft.ts';
import { withSelectedRow } from '../../core/draft/placeholders.ts';
import type { Diagnosis } from '../../core/reply/diagnosis.ts';
import { type ReceiveOptions, receive } from '../../core/run/receive.ts';
import type { RawReply, Run } from '../../core/run/run.ts';
import { configQuery, queryClient } from '../platform/config.ts';
import { type Post, postCall } from '../platform/server.ts';
import { toSend } from '../platform/storage/files.ts';
import { inWorker } from '../platform/workers/core.ts';
import { messageOf } from '../ui/notices.ts';
import { currentTarget } from './view.ts';

export type Route = {
  model: string;
  location: string;
  target: Target;
  betas?: string[];
  simulate?: Scenario;
  ceiling?: number;
};
export type Ready = { draft: Draft; request: string; target: Target; url: string; project?: string };

/** Builds the request from the draft as it is now. Throws, with the reason, if it gives none. */
export async function prepare(whole: Draft, to?: Target): Promise<Ready> {
  const draft = withSelectedRow(whole);
  const config = await queryClient.ensureQueryData(configQuery);
  if (!config.canRun)
    throw new Error('You are signed in to view only. To run, sign in with the access token at /sign-in.');
  const target = to ?? currentTarget();
  const prepared = await inWorker('prepareRequest', draft, target);
  if (prepared.blocked) throw new Error(prepared.blocked.reason);
  const { url } = describeCall({ ...draft, target, stream: prepared.stream }, config);
  return { draft, request: prepared.request, target, url, project: config.project };
}

type Sending = ReceiveOptions & { post?: Post };

export async function call(
  path: 'run' | 'count-tokens',
  request: string,
  { model, location, target, betas, simulate, ceiling }: Route,
  { post = postCall, ...receiving }: Sending = {},
): Promise<RawReply> {
  const body = await toSend(request);
  const query = new URLSearchParams({
    model,
    location,
    target,
    ...(simulate && { simulate }),
    ...(ceiling !== undefined && { ceiling: String(ceiling) }),
  });
  const headers = { 'content-type': 'application/json', ...betaHeaders(betas) };
  return receive(() => post(`/api/${path}?${query}`, { headers, body, signal: receiving.signal }), receiving);
}

const diagnosisOf = (ready: Ready, reply: RawReply): Promise<Diagnosis> =>
  inWorker('readReply', ready, reply).catch((error: unknown) => ({
    kind: 'unknown',
    title: 'The reply could not be read',
    detail: messageOf(error),
    remedy: 'The full reply is in the Raw tab.',
  }));

export async function perform(
  ready: Ready,
  { simulate, ceiling, ...receiving }: Sending & Pick<Route, 'simulate' | 'ceiling'> = {},
): Promise<Run> {
  const { draft, request, target, url } = ready;
  const at = Date.now();
  const reply = await call(
    'run',
    request,
    { ...draft, target, ...(target === 'simulator' && { simulate, ceiling }) },
    receiving,
  );
  return { id: newId(), at, draft, target, url, request, reply, diagnosis: await diagnosisOf(ready, reply) };
}
