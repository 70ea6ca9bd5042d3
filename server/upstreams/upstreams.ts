import { isLocation, isModelId, type Target } from '../../core/api/endpoint.ts';
import { undatedId } from '../../core/api/models.ts';
import { LIMITS } from '../../core/limits.ts';
import { Failure } from '../failure.ts';
import type { Settings } from '../settings.ts';
import { claudeUpstream } from './claude.ts';
import { shareProxyWithGoogle } from './google-proxy.ts';
import { createPost } from './post.ts';
import { simulator } from './simulator/simulator.ts';
import { type Call, peekFields, requestTooLarge, type Upstream } from './upstream.ts';
import { vertexUpstream } from './vertex.ts';

export type Upstreams = {
  /** The default comes first: Vertex when a project is set, else the simulator. */
  targets: Target[];
  /** Throws a `Failure` for a target that is not set up. */
  get(target?: Target): Upstream;
};

/** A token count names its model in the body, so both places are looked at. */
function refuseOtherModels({ model, body }: Call, allowed: string[]): void {
  const ids: unknown[] = allowed.map(undatedId);
  const named = [model, peekFields(body).model ?? model];
  if (!named.every((id) => typeof id === 'string' && ids.includes(undatedId(id)))) {
    throw new Failure('forbidden', `This server allows only these models: ${allowed.join(', ')}.`);
  }
}

function checked(call: Call, models: string[] | undefined): Call {
  if (!isModelId(call.model)) {
    throw new Failure('bad-request', 'The model must be an id of letters, digits and `.`, `_`, `@` or `-`.');
  }
  if (!isLocation(call.location)) {
    throw new Failure('bad-request', 'The location must be `global`, `us`, `eu` or a region such as `us-east5`.');
  }
  if (call.body.length > LIMITS.requestBytes) throw requestTooLarge();
  if (models) refuseOtherModels(call, models);
  return call;
}

export function createUpstreams({ vertex, claude, proxy, models }: Settings): Upstreams {
  const post = createPost(proxy);
  shareProxyWithGoogle(proxy);
  const available = new Map<Target, Upstream>();
  if (vertex) available.set('vertex', vertexUpstream(vertex, post));
  available.set('simulator', simulator);
  if (claude) available.set('claude', claudeUpstream(claude, post));

  return {
    targets: [...available.keys()],
    get(target = vertex ? 'vertex' : 'simulator') {
      const upstream = available.get(target);
      if (!upstream) {
        const setting = target === 'vertex' ? 'FORMWORK_PROJECT' : 'FORMWORK_CLAUDE_API_KEY';
        throw new Failure('bad-request', `The target \`${target}\` is not set up. Start Formwork with ${setting} set.`);
      }
      return {
        send: async (call) => upstream.send(checked(call, models)),
        countTokens: async (call) => upstream.countTokens(checked(call, models)),
      };
    },
  };
}
