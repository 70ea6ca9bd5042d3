import { betaHeaders } from '../../core/api/betas.ts';
import { CLAUDE_API_VERSION, CLAUDE_ORIGIN } from '../../core/api/describe.ts';
import { undatedId } from '../../core/api/models.ts';
import { Failure } from '../failure.ts';
import type { ClaudeSettings } from '../settings.ts';
import type { Post } from './post.ts';
import { type Call, peekFields, type Reply, type Upstream } from './upstream.ts';

export function claudeUpstream({ apiKey, origin = CLAUDE_ORIGIN }: ClaudeSettings, post: Post): Upstream {
  async function postTo(path: string, call: Call): Promise<Reply> {
    const { model } = peekFields(call.body);
    if (typeof model !== 'string' || undatedId(model) !== undatedId(call.model)) {
      throw new Failure('bad-request', `For the Claude API the body must be JSON whose \`model\` is ${call.model}.`);
    }
    const headers = { 'x-api-key': apiKey, 'anthropic-version': CLAUDE_API_VERSION, ...betaHeaders(call.betas) };
    return post(origin + path, headers, call);
  }

  return {
    send: (call) => postTo('/v1/messages', call),
    countTokens: (call) => postTo('/v1/messages/count_tokens', call),
  };
}
