import { betaHeaders } from './betas.ts';
import { type Target, vertexUrl } from './endpoint.ts';
import type { ServerConfig } from './protocol.ts';

export const CLAUDE_ORIGIN = 'https://api.anthropic.com';
export const CLAUDE_API_VERSION = '2023-06-01';
export const PROJECT_PLACEHOLDER = 'PROJECT_ID';
const MASK = '••••••••';

export type Destination = { target: Target; model: string; location: string; stream: boolean; betas?: string[] };

/** The request line and headers, with the secret masked. The simulator shows what Vertex would get. */
export function describeCall(
  { target, betas, ...call }: Destination,
  config: Partial<ServerConfig>,
): { url: string; headers: [string, string][] } {
  const common = Object.entries({ ...betaHeaders(betas), 'content-type': 'application/json' });
  if (target === 'claude') {
    return {
      url: `${config.claudeOrigin ?? CLAUDE_ORIGIN}/v1/messages`,
      headers: [['x-api-key', MASK], ['anthropic-version', CLAUDE_API_VERSION], ...common],
    };
  }
  const url = vertexUrl({ ...call, project: config.project ?? PROJECT_PLACEHOLDER, origin: config.vertexOrigin });
  return { url, headers: [['authorization', `Bearer ${MASK}`], ...common] };
}
