import { vertexOrigin } from '../../core/api/endpoint.ts';
import { asArray, asObject, asString, type Json } from '../../core/json/value.ts';
import type { ProxySettings, VertexSettings } from '../settings.ts';
import { GoogleCredentials } from '../upstreams/google-credentials.ts';
import { JobHttp, RETRIES, retrying } from './http.ts';
import { explainJobCall, explainStorageCall } from './remedies.ts';
import { readVertexLine } from './result-lines.ts';
import { type JobService, ServiceError } from './service.ts';
import { readStorageUrl, Storage, type StoragePlace, storageUrl, within } from './storage.ts';

const ENDED = ['succeeded', 'partially succeeded', 'failed', 'cancelled', 'expired'];
const RESULTS_FILE = /\/prediction[^/]*\.jsonl$/;

/** The id goes into URLs and commands. */
const idOf = (job: Json): string | undefined => /(?:^|\/)([\w-]+)$/.exec(asString(asObject(job).name) ?? '')?.[1];

export function vertexJobs(
  { project, origin, storageOrigin }: VertexSettings,
  { location, place }: { location: string; place: StoragePlace },
  proxy: ProxySettings,
  signal: AbortSignal,
): JobService {
  const where = { project, location, bucket: place.bucket };
  const http = new JobHttp(proxy, new GoogleCredentials(project), signal);
  const storage = new Storage(http, explainStorageCall(where), storageOrigin);
  const jobs = `${origin ?? vertexOrigin(location)}/v1/projects/${project}/locations/${location}/batchPredictionJobs`;
  const inputOf = (name: string): StoragePlace => within(place, `${name}/requests.jsonl`);
  const outputOf = (name: string): StoragePlace => within(place, `${name}/results`);

  return {
    framing: {
      maxRequests: Number.POSITIVE_INFINITY,
      maxBytes: Number.POSITIVE_INFINITY,
      opening: '',
      separator: '\n',
      closing: '\n',
      entry: (id, request) => `{"custom_id":"${id}","request":${request}}`,
    },
    namesJobs: true,

    async prepare(submission) {
      await storage.upload(inputOf(submission.name), submission);
      return { at: Date.now() };
    },

    async create({ name, model }) {
      const explain = explainJobCall('create the job', { ...where, model });
      const json = {
        displayName: name,
        model: `publishers/anthropic/models/${model}`,
        inputConfig: { instancesFormat: 'jsonl', gcsSource: { uris: [storageUrl(inputOf(name))] } },
        outputConfig: { predictionsFormat: 'jsonl', gcsDestination: { outputUriPrefix: storageUrl(outputOf(name)) } },
      };
      const id = idOf(await http.json({ url: jobs, explain, json }));
      if (id === undefined) throw new ServiceError({ title: 'Vertex AI did not name the job' }, 200);
      return id;
    },

    async find({ name }) {
      const explain = explainJobCall('look for the job', where);
      const filter = `filter=${encodeURIComponent(`display_name="${name}"`)}`;
      let token: string | undefined;
      do {
        const url = `${jobs}?${filter}${token ? `&pageToken=${encodeURIComponent(token)}` : ''}`;
        const page = await retrying(RETRIES.brief, signal, () => http.json({ url, explain }));
        const id = idOf(asArray(page.batchPredictionJobs).find((job) => asObject(job).displayName === name) ?? null);
        if (id) return [id];
        token = asString(page.nextPageToken);
      } while (token);
      return [];
    },

    async status(id) {
      const job = await http.json({ url: `${jobs}/${id}`, explain: explainJobCall(`read job ${id}`, where) });
      const state = (asString(job.state) ?? 'pending').replace('JOB_STATE_', '').replaceAll('_', ' ').toLowerCase();
      const { successfulCount, failedCount } = asObject(job.completionStats);
      return {
        state,
        isOver: ENDED.includes(state),
        counts: job.completionStats
          ? { succeeded: Number(successfulCount) || 0, failed: Number(failedCount) || 0 }
          : undefined,
        error: asString(asObject(job.error).message),
        output: asString(asObject(job.outputInfo).gcsOutputDirectory),
      };
    },

    async *results(name, _id, { output = '' }) {
      for (const file of await storage.list(readStorageUrl(output) ?? outputOf(name)))
        if (RESULTS_FILE.test(file.path)) for await (const line of storage.lines(file)) yield readVertexLine(line);
    },

    async cancel(id) {
      await http.text({ url: `${jobs}/${id}:cancel`, explain: explainJobCall(`cancel job ${id}`, where), json: {} });
    },

    cancelCommand: (id) =>
      `curl -X POST -d '' -H "Authorization: Bearer $(gcloud auth print-access-token)" '${jobs}/${id}:cancel'`,

    leftBehind: (name) => `The requests and results stay in ${storageUrl(within(place, name))}/ until you delete them.`,
  };
}
