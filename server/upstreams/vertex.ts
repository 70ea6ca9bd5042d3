import { betaHeaders } from '../../core/api/betas.ts';
import { vertexUrl } from '../../core/api/endpoint.ts';
import type { VertexSettings } from '../settings.ts';
import { GoogleCredentials } from './google-credentials.ts';
import type { Post } from './post.ts';
import { type Call, peekFields, type Reply, type Upstream } from './upstream.ts';

export function vertexUpstream({ project, origin }: VertexSettings, post: Post): Upstream {
  const credentials = new GoogleCredentials(project);

  async function predict(call: Call, model: string, stream: boolean): Promise<Reply> {
    const url = vertexUrl({ project, origin, location: call.location, model, stream });
    const reply = await post(url, { ...(await credentials.headers(call.signal)), ...betaHeaders(call.betas) }, call);
    // The user may now sign in again or set a quota project, which must work without a restart.
    if (reply.status === 401 || reply.status === 403) credentials.forget();
    return reply;
  }

  return {
    send: (call) => predict(call, call.model, peekFields(call.body).stream === true),
    countTokens: (call) => predict(call, 'count-tokens', false),
  };
}
