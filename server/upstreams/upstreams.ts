import { LIMITS } from '../../core/limits.ts';
import { isLocation, isModelId, type Target } from '../../core/request/endpoint.ts';
import { Failure } from '../failure.ts';
import type { Settings } from '../settings.ts';
import { claudeUpstream } from './claude.ts';
import { createPost } from './post.ts';
import { simulator } from './simulator/simulator.ts';
import { type Call, requestTooLarge, type Upstream } from './upstream.ts';
import { vertexUpstream } from './vertex.ts';

export type Upstreams = {
  /** The default comes first: Vertex when a project is set, else the simulator. */
  targets: Target[];
  /** Throws a `Failure` for a target that is not set up. */
  get(target?: Target): Upstream;
};

function checked(call: Call): Call {
  if (!isModelId(call.model)) {
    throw new Failure('bad-request', 'The model must be an id of letters, digits and `.`, `_`, `@` or `-`.');
  }
  if (!isLocation(call.location)) {
    throw new Failure('bad-request', 'The location must be `global`, `us`, `eu` or a region such as `us-east5`.');
  }
  if (call.body.length > LIMITS.requestBytes) throw requestTooLarge();
  return call;
}

export function createUpstreams({ vertex, claude, proxy }: Settings): Upstreams {
  const post = createPost(proxy);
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
        send: async (call) => upstream.send(checked(call)),
        countTokens: async (call) => upstream.countTokens(checked(call)),
      };
    },
  };
}
