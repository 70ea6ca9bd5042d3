import { pretty } from '../json/stringify.ts';
import type { Json } from '../json/value.ts';
import type { Diagnosis, Kind } from '../reply/diagnosis.ts';
import { exampleBody } from '../rules/example.ts';
import { closedObject } from '../schema/rewrites.ts';
import { type Probed, readProbe } from './probe.ts';

export const DOCTOR_NOTICE =
  'This makes up to 2 calls to the model, of a few tokens each. They are billed, at well under a cent.';

export const STEPS = ['Credentials', 'Project', 'Vertex AI API', 'Model access', 'Structured outputs policy'] as const;
export type StepName = (typeof STEPS)[number];
/** `inconclusive`: something unrelated to the setup, such as load, got in the way. */
type State = 'passed' | 'failed' | 'inconclusive' | 'not reached';
export type Step = { name: StepName; state: State; diagnosis?: Diagnosis };

export type Probe = (request: string) => Promise<{ status: number; body: string }>;
export type SetupTarget = { project: string | undefined; model: string; location: string };

const NO_PROJECT: Diagnosis = {
  kind: 'bad-request',
  title: 'No project is set',
  remedy: 'Give Formwork your Google Cloud project’s id, in `FORMWORK_PROJECT` or with `--project`.',
  commands: ['gcloud projects list'],
};

const IGNORED_SCHEMA: Diagnosis = {
  kind: 'feature-unavailable',
  title: 'The model answered in prose, as if it had no schema',
  remedy: 'Check that no gateway drops `output_config` on the way.',
};

const POLICY = 'Structured outputs policy';

/** The step that each of the API's refusals is about. It checks them in this order, so the earlier steps have passed. */
const STEP_OF: Partial<Record<Kind, StepName>> = {
  credentials: 'Credentials',
  permission: 'Project',
  'api-disabled': 'Vertex AI API',
  'model-unavailable': 'Model access',
  'data-sharing': 'Model access',
};

/** Why the check ends: at which step, and how many steps from the first are proved. */
type StoppedAt = { name: StepName; state: State; diagnosis: Diagnosis; proved: number };

const isTemporary = ({ kind, cause }: Diagnosis): boolean =>
  kind === 'overloaded' || kind === 'stream-broken' || cause === 'rate-limit';

function refusedPlainCall(diagnosis: Diagnosis): StoppedAt {
  const { kind } = diagnosis;
  const name = STEP_OF[kind] ?? 'Model access';
  if (kind === 'unknown' || diagnosis.cause === 'server-error')
    return { name: 'Vertex AI API', state: 'inconclusive', diagnosis, proved: 0 };
  return { name, state: isTemporary(diagnosis) ? 'inconclusive' : 'failed', diagnosis, proved: STEPS.indexOf(name) };
}

/** The API has not seen the call, so nothing is proved. */
function interceptedPlainCall(diagnosis: Diagnosis): StoppedAt {
  const { kind, cause } = diagnosis;
  const at = (name: StepName, state: State): StoppedAt => ({ name, state, diagnosis, proved: 0 });
  if (cause === 'server-down' || cause === 'sign-in') return at('Credentials', 'inconclusive');
  if (kind === 'credentials' || cause === 'token-request') return at('Credentials', 'failed');
  if (cause === 'forbidden') return at('Model access', 'failed');
  return at('Vertex AI API', isTemporary(diagnosis) ? 'inconclusive' : 'failed');
}

function afterPlainCall({ outcome, diagnosis }: Probed): StoppedAt | undefined {
  if (outcome === 'accepted') return undefined;
  return outcome === 'refused' ? refusedPlainCall(diagnosis) : interceptedPlainCall(diagnosis);
}

function afterSchemaCall({ outcome, diagnosis }: Probed): StoppedAt | undefined {
  const stop = { name: POLICY, proved: STEPS.indexOf(POLICY) } as const;
  if (outcome === 'accepted')
    return diagnosis.text?.trim() && !diagnosis.output
      ? { ...stop, state: 'failed', diagnosis: IGNORED_SCHEMA }
      : undefined;
  const aboutSchemas: Kind[] = ['org-policy', 'feature-unavailable', 'schema-rejected', 'too-complex', 'bad-request'];
  return { ...stop, state: aboutSchemas.includes(diagnosis.kind) ? 'failed' : 'inconclusive', diagnosis };
}

const report = (stop?: StoppedAt): Step[] =>
  STEPS.map((name, index) =>
    name === stop?.name
      ? { name, state: stop.state, diagnosis: stop.diagnosis }
      : { name, state: index < (stop?.proved ?? STEPS.length) ? 'passed' : 'not reached' },
  );

/** A plain call proves the first four steps, and one with a schema the fifth. */
export async function checkSetup(site: SetupTarget, probe: Probe): Promise<Step[]> {
  if (!site.project) return report({ name: 'Project', state: 'failed', diagnosis: NO_PROJECT, proved: 0 });
  const call = async (schema?: Json): Promise<Probed> => {
    const request = pretty(exampleBody({ schema }));
    return readProbe({ ...site, ...(await probe(request)), request });
  };
  const schema = closedObject([['ok', { type: 'boolean' }]]);
  return report(afterPlainCall(await call()) ?? afterSchemaCall(await call(schema)));
}
