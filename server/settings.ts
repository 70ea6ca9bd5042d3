import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { isModelId } from '../core/api/endpoint.ts';
import { isLoopback } from '../core/loopback.ts';
import { UsageError } from './usage-error.ts';

export type Environment = Record<string, string | undefined>;
export type Flags = { port?: string; host?: string; project?: string };

export type VertexSettings = { project: string; origin?: string; storageOrigin?: string };
export type ClaudeSettings = { apiKey: string; origin?: string };
export type ProxySettings = { httpProxy: string; httpsProxy: string; noProxy: string };
export type AccessSettings = { iapAudience?: string; accessToken?: string; viewToken?: string };
export type StoreSettings = { databaseUrl: string } | { dataDir: string };
export type Settings = {
  host: string;
  port: number;
  vertex?: VertexSettings;
  claude?: ClaudeSettings;
  proxy: ProxySettings;
  store: StoreSettings;
  /** Without it the server stays on loopback. */
  access?: AccessSettings;
  publicUrl?: string;
  models?: string[];
};

const DEFAULT_HOST = '127.0.0.1';
const DEFAULT_PORT = 5757;
const SHORTEST_TOKEN = 16;

const isOrigin = (text: string): boolean => /^https?:\/\/[^/?#@\\]+\/?$/i.test(text) && URL.canParse(text);

const port = z
  .string()
  .refine((text) => /^\d+$/.test(text) && Number(text) < 65_536, 'must be a number from 0 to 65535')
  .transform(Number);
const token = z
  .string()
  .regex(
    new RegExp(`^[!-~]{${SHORTEST_TOKEN},}$`),
    `must be ${SHORTEST_TOKEN} or more ASCII characters, without spaces. \`openssl rand -hex 24\` makes one`,
  );
const audience = z
  .string()
  .regex(/^\/projects\/\S+$/, 'must look like /projects/NUMBER/locations/REGION/services/NAME');
const databaseUrl = z.string().regex(/^postgres(?:ql)?:\/\//, 'must be a URL that starts with postgres://');
const models = z
  .string()
  .transform((text) => text.split(/[\s,]+/).filter(Boolean))
  .refine((ids) => ids.length > 0 && ids.every(isModelId), 'must be model ids, separated by commas');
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

function userDataFolder({ LOCALAPPDATA, XDG_DATA_HOME }: Environment): string {
  if (process.platform === 'win32') return LOCALAPPDATA || join(homedir(), 'AppData', 'Local');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  return XDG_DATA_HOME || join(homedir(), '.local', 'share');
}

export const dataFolder = (env: Environment): string =>
  env.FORMWORK_DATA_DIR?.trim() || join(userDataFolder(env), 'formwork');

function checkedAccess(access: AccessSettings, host: string): AccessSettings | undefined {
  const { iapAudience, accessToken, viewToken } = access;
  if (viewToken && viewToken === accessToken) {
    throw new UsageError('FORMWORK_VIEW_TOKEN must differ from FORMWORK_ACCESS_TOKEN, or its holders could spend.');
  }
  if (iapAudience || accessToken) return access;
  const unless = 'unless FORMWORK_ACCESS_TOKEN or FORMWORK_IAP_AUDIENCE is set';
  if (viewToken) throw new UsageError(`FORMWORK_VIEW_TOKEN restricts no one ${unless}.`);
  if (isLoopback(host)) return undefined;
  throw new UsageError(
    `--host must be a loopback address ${unless}: anyone who reached the server could spend with your credentials.`,
  );
}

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
  const host = read(z.string(), '--host') ?? DEFAULT_HOST;
  const database = read(databaseUrl, 'FORMWORK_DATABASE_URL');
  const access = {
    iapAudience: read(audience, 'FORMWORK_IAP_AUDIENCE'),
    accessToken: read(token, 'FORMWORK_ACCESS_TOKEN'),
    viewToken: read(token, 'FORMWORK_VIEW_TOKEN'),
  };
  // Proxy variables are often set machine-wide, so a bad one must not stop a server that only simulates.
  const readProxy = (...names: string[]): string =>
    ((projectId || key || access.iapAudience) && read(proxy, ...names)) || '';
  return {
    host,
    port: read(port, '--port', 'PORT') ?? DEFAULT_PORT,
    vertex: projectId
      ? {
          project: projectId,
          origin: read(origin, 'FORMWORK_VERTEX_URL'),
          storageOrigin: read(origin, 'FORMWORK_STORAGE_URL'),
        }
      : undefined,
    claude: key ? { apiKey: key, origin: read(origin, 'FORMWORK_CLAUDE_URL') } : undefined,
    proxy: {
      httpProxy: readProxy('http_proxy', 'HTTP_PROXY'),
      httpsProxy: readProxy('https_proxy', 'HTTPS_PROXY'),
      noProxy: read(z.string(), 'no_proxy', 'NO_PROXY') ?? '',
    },
    store: database ? { databaseUrl: database } : { dataDir: dataFolder(env) },
    access: checkedAccess(access, host),
    publicUrl: read(origin, 'FORMWORK_PUBLIC_URL'),
    models: read(models, 'FORMWORK_MODELS'),
  };
}

/** For commands that listen on no port, to which `PORT` means nothing. */
export const readCallSettings = (project: string | undefined): Settings =>
  readSettings({ ...process.env, PORT: undefined }, { project });
