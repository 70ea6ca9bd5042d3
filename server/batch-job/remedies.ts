import { batchRegions } from '../../core/api/batch-models.ts';
import { diagnose } from '../../core/reply/diagnose.ts';
import type { Diagnosis } from '../../core/reply/diagnosis.ts';
import { readError } from '../../core/reply/error-body.ts';
import type { Explain } from './http.ts';

export type Where = { project?: string; location?: string; bucket?: string; model?: string };

const STRUCTURED = /output_config|output_format|json_schema|structured.outputs?|\bstrict\b/i;
const UNSUPPORTED =
  /not (?:\w+ )?(?:permitted|supported|allowed|available)|unsupported|unknown|unrecogni[sz]ed|unexpected/i;
const NAMES_STORAGE = /storage\.(?:objects|buckets)\.|gs:\/\/|Cloud Storage|\bGCS\b/;
const IS_DENIAL = /permission|denied|does not have|access/i;
const SERVICE_AGENT = 'service-PROJECT_NUMBER@gcp-sa-aiplatform.iam.gserviceaccount.com';

export function regionAdvice(model: string): string {
  const regions = batchRegions(model);
  return regions.length > 0
    ? `Batch jobs of ${model} run in ${regions.join(', ')}.`
    : `Where batch jobs of ${model} run is not known. Other models have us-east5 and europe-west1.`;
}

const grant = (bucket: string | undefined, member: string): string =>
  `gcloud storage buckets add-iam-policy-binding gs://${bucket} --member=${member} --role=roles/storage.objectUser`;

/** Puts the remedy for a job in the place of that for an online call. */
export function forJob(diagnosis: Diagnosis, { bucket, model }: Where): Diagnosis {
  const { kind, apiMessage = '' } = diagnosis;
  if (bucket === undefined || kind === 'org-policy') return diagnosis;
  if (kind !== 'schema-rejected' && STRUCTURED.test(apiMessage) && UNSUPPORTED.test(apiMessage))
    return {
      kind: 'feature-unavailable',
      apiMessage,
      title: 'Vertex’s batch service refused structured outputs',
      remedy: 'Run without --batch, or use Message Batches with --target claude --batch.',
    };
  if (NAMES_STORAGE.test(apiMessage) && IS_DENIAL.test(apiMessage))
    return {
      kind: 'permission',
      apiMessage,
      title: 'Vertex AI may not use the bucket',
      remedy: 'A job reads and writes as the project’s Vertex AI service agent. Give it `roles/storage.objectUser`.',
      commands: [grant(bucket, `serviceAccount:${SERVICE_AGENT}`)],
    };
  if (kind === 'model-unavailable' && model)
    return { ...diagnosis, remedy: `Enable the model in Model Garden, and check the region. ${regionAdvice(model)}` };
  return diagnosis;
}

const asOnline = ({ project, model, location }: Where, status: number, body: string): Diagnosis =>
  diagnose({ request: {}, status, body, project, model, location });

/** For a call about a job. `action` is what it was to do, such as "create the job". */
export const explainJobCall =
  (action: string, where: Where): Explain =>
  (status, body) => {
    const diagnosis = forJob(asOnline(where, status, body), where);
    const { kind, cause, apiMessage, commands } = diagnosis;
    const title = `Could not ${action}`;
    if (status === 404 && !where.model)
      return { title, apiMessage, remedy: 'If the job was deleted, --fresh starts a new one.' };
    if (kind === 'bad-request' || kind === 'unknown') {
      const remedy = where.bucket && where.model && status === 400 ? regionAdvice(where.model) : undefined;
      return { title: `${title} (HTTP ${status})`, apiMessage, remedy };
    }
    if (kind === 'permission' && !cause && commands && !NAMES_STORAGE.test(apiMessage ?? '')) {
      const remedy =
        'The account needs `aiplatform.batchPredictionJobs.create`, `.get` and `.list`, which `roles/aiplatform.user` has.';
      return { title, apiMessage, remedy, commands };
    }
    if (status === 429 && where.bucket && where.model)
      return {
        title,
        apiMessage,
        remedy: 'A project runs 4 batch jobs at a time by default. Wait for one to end, or ask for more quota.',
      };
    return { ...diagnosis, title: `${title}. ${diagnosis.title}` };
  };

export const explainStorageCall =
  (where: Where): Explain =>
  (status, body) => {
    const { project, location, bucket } = where;
    const diagnosis = asOnline(where, status, body);
    const { message: apiMessage } = readError(body);
    if (status === 404)
      return {
        title: `The bucket gs://${bucket}, or a file in it, does not exist`,
        apiMessage,
        remedy: 'Check its name, or create it.',
        commands: [`gcloud storage buckets create gs://${bucket} --project=${project} --location=${location}`],
      };
    if (diagnosis.kind === 'permission' && !diagnosis.cause)
      return {
        title: `The account may not use the bucket gs://${bucket}`,
        apiMessage,
        remedy: 'It must create, list and read objects there, as `roles/storage.objectUser` allows.',
        commands: [grant(bucket, 'user:YOUR_EMAIL')],
      };
    const title = `Could not use the bucket gs://${bucket}`;
    const isGeneral = ['credentials', 'permission', 'unreachable'].includes(diagnosis.kind);
    return isGeneral
      ? { ...diagnosis, title: `${title}. ${diagnosis.title}` }
      : { title: `${title} (HTTP ${status})`, apiMessage };
  };
