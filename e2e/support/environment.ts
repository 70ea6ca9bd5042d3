import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Google, PROJECT, SUBJECT_TOKEN, startGoogle } from './google.ts';

export type Variables = Record<string, string | undefined>;

export type Options = {
  /** Added last; undefined removes a variable. */
  env?: Variables;
  /** Turns Vertex on, with credentials that this stand-in exchanges for a token. */
  vertex?: Google;
};

export type Environment = { variables: Variables; home: string; dispose(): Promise<void> };

/** Of Google's kinds of credential file, this one lets the real token exchange run on loopback. */
export async function writeCredentials(folder: string, google: Google): Promise<string> {
  const subjectFile = join(folder, 'subject-token');
  const file = join(folder, 'application_default_credentials.json');
  const credentials = {
    type: 'external_account',
    audience: '//iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/test/providers/test',
    subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
    token_url: `${google.origin}/token`,
    credential_source: { file: subjectFile },
  };
  await writeFile(subjectFile, SUBJECT_TOKEN);
  await writeFile(file, JSON.stringify(credentials));
  return file;
}

/**
 * Inherits nothing, and points every address that Formwork or Google's library might call at a stand-in,
 * so that no test can find the developer's credentials or leave loopback.
 */
export async function cleanEnvironment({ env, vertex }: Options = {}): Promise<Environment> {
  const google = vertex ?? (await startGoogle());
  const home = await mkdtemp(join(tmpdir(), 'formwork-test-'));
  await mkdir(join(home, 'gcloud'));
  const variables: Variables = {
    HOME: home,
    CLOUDSDK_CONFIG: join(home, 'gcloud'),
    METADATA_SERVER_DETECTION: 'none',
    GCE_METADATA_HOST: google.host,
    GOOGLE_CLOUD_PROJECT: PROJECT,
    FORMWORK_VERTEX_URL: google.origin,
    FORMWORK_STORAGE_URL: google.origin,
    FORMWORK_CLAUDE_URL: google.origin,
    FORMWORK_DATA_DIR: join(home, 'data'),
    ...(vertex && { FORMWORK_PROJECT: PROJECT, GOOGLE_APPLICATION_CREDENTIALS: await writeCredentials(home, google) }),
    ...env,
  };
  return {
    variables,
    home,
    async dispose() {
      if (!vertex) await google.close();
      await rm(home, { recursive: true, force: true });
    },
  };
}
