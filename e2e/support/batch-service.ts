import type { ServerResponse } from 'node:http';
import type { Google, Received } from './google.ts';
import { sendJson } from './replies.ts';

export type Request = { id: string; body: { messages: { content: unknown }[] } };
export type StandInJob = {
  id: string;
  /** The body of the call that created it on Vertex. */
  created?: { displayName: string; outputConfig: { gcsDestination: { outputUriPrefix: string } } };
  lines: () => Iterable<string>;
  count: number;
  isCancelled: boolean;
};

/** Cloud Storage, Vertex's batch jobs and Message Batches. Assign to its members to script them. */
export type BatchService = {
  objects: Map<string, Buffer>;
  jobs: StandInJob[];
  /** Vertex's name for the state of every job. */
  state: string;
  error?: string;
  answer(request: Request): string;
  /** Changes the lines of a job's results, which come last row first. */
  rewrite(lines: string[]): string[];
  /** Returns true if it has taken the call. */
  intercept(call: Received, response: ServerResponse): unknown;
  /** The usual way of taking a call. */
  handle(call: Received, response: ServerResponse): void;
};

export const messageWith = (text: string): object => ({
  id: 'msg_1',
  type: 'message',
  role: 'assistant',
  content: [{ type: 'text', text }],
  stop_reason: 'end_turn',
  usage: { input_tokens: 1000, output_tokens: 100 },
});

function* linesIn(bytes: Buffer): Generator<string> {
  for (let start = 0, end = bytes.indexOf(10); end >= 0; start = end + 1, end = bytes.indexOf(10, start))
    yield bytes.toString('utf8', start, end);
}

export function serveBatches(google: Google): BatchService {
  const isOver = (): boolean => !/PENDING|QUEUED|RUNNING|PAUSED/.test(service.state);
  const resultsOf = (job: StandInJob): string[] => service.rewrite([...job.lines()].reverse());
  const folderOf = (job: StandInJob): string =>
    `${job.created?.outputConfig.gcsDestination.outputUriPrefix}/prediction-model-2027`;
  const describe = (job: StandInJob): object =>
    job.created
      ? {
          ...job.created,
          name: `projects/1/locations/us-east5/batchPredictionJobs/${job.id}`,
          state: `JOB_STATE_${service.state}`,
          error: service.error && { code: 3, message: service.error },
          completionStats: { successfulCount: String(isOver() ? job.count : 0) },
          outputInfo: isOver() ? { gcsOutputDirectory: folderOf(job) } : undefined,
        }
      : {
          id: job.id,
          processing_status: isOver() ? 'ended' : 'in_progress',
          request_counts: { [isOver() ? 'succeeded' : 'processing']: job.count },
          results_url: `${google.origin}/v1/messages/batches/${job.id}/results`,
        };
  const add = (job: Pick<StandInJob, 'created' | 'lines' | 'count'>): object => {
    const added = { ...job, id: String(1001 + service.jobs.length), isCancelled: false };
    service.jobs.push(added);
    return describe(added);
  };

  function createOnVertex(body: Buffer): object {
    const created = JSON.parse(String(body));
    const input = service.objects.get(created.inputConfig.gcsSource.uris[0]) ?? Buffer.alloc(0);
    function* lines(): Generator<string> {
      for (const line of linesIn(input)) {
        const { custom_id, request } = JSON.parse(line);
        const response = messageWith(service.answer({ id: custom_id, body: request }));
        yield JSON.stringify({ custom_id, request, response, status: '' });
      }
    }
    let count = 0;
    for (const _ of linesIn(input)) count++;
    return add({ created, lines, count });
  }

  function createOnClaude(body: Buffer): object {
    const requests: { custom_id: string; params: Request['body'] }[] = JSON.parse(String(body)).requests;
    const lines = (): string[] =>
      requests.map(({ custom_id, params }) => {
        const message = messageWith(service.answer({ id: custom_id, body: params }));
        return JSON.stringify({ custom_id, result: { type: 'succeeded', message } });
      });
    return add({ lines, count: requests.length });
  }

  /** Two files of results, and one that is none. */
  function writeResults(job: StandInJob): void {
    const lines = resultsOf(job);
    const half = Math.ceil(lines.length / 2);
    for (const [index, some] of [lines.slice(0, half), lines.slice(half)].entries())
      service.objects.set(
        `${folderOf(job)}/predictions_${index}.jsonl`,
        Buffer.concat(some.map((line) => Buffer.from(`${line}\n`))),
      );
    service.objects.set(`${folderOf(job)}/notes.txt`, Buffer.from('No results here.'));
  }

  function handle({ url, headers, body }: Received, response: ServerResponse): void {
    const { pathname, searchParams: query } = new URL(url, google.origin);
    const isPost = 'content-type' in headers;
    const json = (value: object): void => void sendJson(response, 200, value);
    const [, bucket, object] = /\/b\/([^/]+)\/o(?:\/(.+))?$/.exec(pathname) ?? [];
    const [, id, action] = /(?:batchPredictionJobs|batches)\/(\d+)[:/]?(\w*)$/.exec(pathname) ?? [];
    const job = service.jobs.find((each) => each.id === id);
    if (bucket && isPost) {
      service.objects.set(`gs://${bucket}/${query.get('name')}`, body);
      json({});
    } else if (bucket && object) response.end(service.objects.get(`gs://${bucket}/${decodeURIComponent(object)}`));
    else if (bucket) {
      const names = [...service.objects.keys()].filter((name) =>
        name.startsWith(`gs://${bucket}/${query.get('prefix')}`),
      );
      const at = Number(query.get('pageToken'));
      const items = names.slice(at, at + 1).map((name) => ({ name: name.slice(`gs://${bucket}/`.length) }));
      json({ items, nextPageToken: at + 1 < names.length ? String(at + 1) : undefined });
    } else if (job && action === 'results') response.end(resultsOf(job).join('\n'));
    else if (job) {
      job.isCancelled ||= action === 'cancel';
      if (job.created && isOver()) writeResults(job);
      json(describe(job));
    } else if (id) sendJson(response, 404, { error: { code: 404, status: 'NOT_FOUND', message: 'No such job.' } });
    else if (isPost) json(pathname.endsWith('batches') ? createOnClaude(body) : createOnVertex(body));
    else
      json({ [pathname.endsWith('batches') ? 'data' : 'batchPredictionJobs']: service.jobs.map(describe).reverse() });
  }

  const service: BatchService = {
    objects: new Map(),
    jobs: [],
    state: 'SUCCEEDED',
    answer: () => '{}',
    rewrite: (lines) => lines,
    intercept: () => false,
    handle,
  };
  google.onCall = (call, response) => service.intercept(call, response) === true || handle(call, response);
  return service;
}
