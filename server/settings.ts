import { z } from 'zod';
import { isLoopback } from './loopback.ts';
import { UsageError } from './usage-error.ts';

export type Environment = Record<string, string | undefined>;
export type Flags = { port?: string; host?: string; project?: string };

export type VertexSettings = { project: string; origin?: string };
export type ClaudeSettings = { apiKey: string; origin?: string };
export type ProxySettings = { httpProxy: string; httpsProxy: string; noProxy: string };
export type Settings = {
  host: string;
  port: number;
  vertex?: VertexSettings;
  claude?: ClaudeSettings;
  proxy: ProxySettings;
};

const DEFAULT_HOST = '127.0.0.1';
const DEFAULT_PORT = 5757;

const isOrigin = (text: string): boolean => /^https?:\/\/[^/?#@\\]+\/?$/i.test(text) && URL.canParse(text);

const port = z
  .string()
  .refine((text) => /^\d+$/.test(text) && Number(text) < 65_536, 'must be a number from 0 to 65535')
  .transform(Number);
const host = z
  .string()
  .refine(isLoopback, 'must be a loopback address: anyone who reached the server could spend with your credentials');
const project = z.string().regex(/^[a-z0-9][a-z0-9.:-]{0,127}$/, "must be a Google Cloud project's id or number");
const apiKey = z.string().regex(/^[!-~]+$/, 'must be an API key, without spaces');
const origin = z
  .string()
  .refine(isOrigin, 'must be an origin such as https://gateway.example.com, with no path or password')
  .transform((text) => new URL(text).origin);
const proxy = z
  .string()
  .transform((text) => (text.includes('://') ? text : `http://${text}`))
  .pipe(z.url({ protocol: /^https?$/, error: 'must be the URL of an HTTP proxy' }));

/** A flag wins over its variable, and an empty value counts as unset. */
export function readSettings(env: Environment, flags: Flags = {}): Settings {
  const given: Environment = { ...env, '--port': flags.port, '--host': flags.host, '--project': flags.project };

  function read<T>(schema: z.ZodType<T>, ...names: string[]): T | undefined {
    const name = names.find((candidate) => given[candidate]);
    if (!name) return undefined;
    const result = schema.safeParse(given[name]?.trim());
    // The value is left out of the message, as it may be a secret.
    if (!result.success) throw new UsageError(`${name} ${result.error.issues[0]?.message}.`);
    return result.data;
  }

  const projectId = read(project, '--project', 'FORMWORK_PROJECT');
  const key = read(apiKey, 'FORMWORK_CLAUDE_API_KEY');
  return {
    host: read(host, '--host') ?? DEFAULT_HOST,
    port: read(port, '--port', 'PORT') ?? DEFAULT_PORT,
    vertex: projectId ? { project: projectId, origin: read(origin, 'FORMWORK_VERTEX_URL') } : undefined,
    claude: key ? { apiKey: key, origin: read(origin, 'FORMWORK_CLAUDE_URL') } : undefined,
    proxy: {
      httpProxy: read(proxy, 'http_proxy', 'HTTP_PROXY') ?? '',
      httpsProxy: read(proxy, 'https_proxy', 'HTTPS_PROXY') ?? '',
      noProxy: read(z.string(), 'no_proxy', 'NO_PROXY') ?? '',
    },
  };
}
