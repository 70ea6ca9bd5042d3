import { pretty } from '../json/stringify.ts';
import { diagnose } from '../reply/diagnose.ts';
import type { Diagnosis, Kind } from '../reply/diagnosis.ts';
import { exampleBody } from '../rules/example.ts';
import { closedObject } from '../schema/rewrites.ts';

export const DOCTOR_NOTICE =
  'This makes up to 2 calls to the model, of a few tokens each. They are billed, at well under a cent.';

export const STEPS = ['Credentials', 'Project', 'Vertex AI API', 'Model access', 'Structured outputs policy'] as const;
export type StepName = (typeof STEPS)[number];
export type Step = { name: StepName; state: 'passed' | 'failed' | 'not reached'; diagnosis?: Diagnosis };

export type Probe = (request: string) => Promise<{ status: number; body: string }>;
export type Site = { project: string | undefined; model: string; location: string };

const NO_PROJECT: Diagnosis = {
  kind: 'bad-request',
  title: 'No project is set',
  remedy: 'Give Formwork your Google Cloud project’s id, in `FORMWORK_PROJECT` or with `--project`.',
  commands: ['gcloud projects list', 'npx formwork --project PROJECT_ID'],
};

const STEP_OF: Partial<Record<Kind, StepName>> = {
  credentials: 'Credentials',
  unreachable: 'Credentials',
  permission: 'Project',
  'api-disabled': 'Vertex AI API',
};

function report(failedAt: StepName | undefined, diagnosis?: Diagnosis): Step[] {
  const index = failedAt ? STEPS.indexOf(failedAt) : STEPS.length;
  return STEPS.map((name, at) =>
    at === index ? { name, state: 'failed', diagnosis } : { name, state: at < index ? 'passed' : 'not reached' },
  );
}

/** A plain call proves the first four steps, and one with a schema the fifth. */
export async function examine(site: Site, probe: Probe): Promise<Step[]> {
  if (!site.project)
    return STEPS.map((name) =>
      name === 'Project' ? { name, state: 'failed', diagnosis: NO_PROJECT } : { name, state: 'not reached' },
    );
  for (const schema of [undefined, closedObject([['ok', { type: 'boolean' }]])]) {
    const request = pretty(exampleBody({ schema }));
    const reply = await probe(request);
    if (reply.status === 200) continue;
    const diagnosis = diagnose({ ...site, ...reply, request });
    return report(schema ? 'Structured outputs policy' : (STEP_OF[diagnosis.kind] ?? 'Model access'), diagnosis);
  }
  return report(undefined);
}
