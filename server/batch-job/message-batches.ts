import { betaHeaders } from '../../core/api/betas.ts';
import { CLAUDE_API_VERSION, CLAUDE_ORIGIN } from '../../core/api/describe.ts';
import { asArray, asObject, asString, type JsonObject, keysOf } from '../../core/json/value.ts';
import type { ClaudeSettings, ProxySettings } from '../settings.ts';
import { JobHttp, RETRIES, retrying } from './http.ts';
import { explainJobCall } from './remedies.ts';
import { readClaudeLine } from './result-lines.ts';
import { type JobService, ServiceError } from './service.ts';

/** How far this machine's clock may be ahead of the API's. */
const CLOCK_SKEW_MS = 600_000;

/** The id goes into URLs and commands. */
const idOf = ({ id }: JsonObject): string | undefined => /^[\w-]+$/.exec(asString(id) ?? '')?.[0];

function countOf(batch: JsonObject, names?: string[]): number {
  const counts = asObject(batch.request_counts);
  return (names ?? keysOf(counts)).reduce((sum, name) => sum + (Number(counts[name]) || 0), 0);
}

export function messageBatches(
  { apiKey, origin = CLAUDE_ORIGIN }: ClaudeSettings,
  betas: string[] | undefined,
  proxy: ProxySettings,
  signal: AbortSignal,
): JobService {
  const headers = { 'x-api-key': apiKey, 'anthropic-version': CLAUDE_API_VERSION, ...betaHeaders(betas) };
  const http = new JobHttp(proxy, { headers: async () => headers }, signal);
  const batches = `${origin}/v1/messages/batches`;

  /** The newest come first. */
  async function list(after?: string): Promise<{ items: JsonObject[]; hasMore: boolean }> {
    const url = `${batches}?limit=100${after ? `&after_id=${after}` : ''}`;
    const page = await http.json({ url, explain: explainJobCall('look for the job', {}) });
    return { items: asArray(page.data).map(asObject), hasMore: page.has_more === true };
  }

  return {
    framing: {
      maxRequests: 100_000,
      maxBytes: 256_000_000,
      opening: '{"requests":[',
      separator: ',',
      closing: ']}',
      entry: (id, request) => `{"custom_id":"${id}","params":${request}}`,
    },
    namesJobs: false,

    // A batch has no name, so a new one is known by not having been there before.
    async prepare() {
      const { items = [] } = (await list().catch(() => undefined)) ?? {};
      return { at: Date.now(), earlierIds: items.flatMap((batch) => idOf(batch) ?? []) };
    },

    async create(upload) {
      const explain = explainJobCall('create the job', { model: upload.model });
      const id = idOf(await http.json({ url: batches, explain, upload }));
      if (id === undefined) throw new ServiceError({ title: 'The API did not name the job' }, 200);
      return id;
    },

    async find({ count }, { at, earlierIds = [] }) {
      const isNew = (batch: JsonObject): boolean =>
        !earlierIds.includes(idOf(batch) ?? '') && !(Date.parse(asString(batch.created_at) ?? '') < at - CLOCK_SKEW_MS);
      const found: string[] = [];
      let after: string | undefined;
      do {
        const { items, hasMore } = await retrying(RETRIES.brief, signal, () => list(after));
        found.push(...items.flatMap((batch) => (isNew(batch) && countOf(batch) === count && idOf(batch)) || []));
        after = hasMore && items.every(isNew) ? idOf(items.at(-1) ?? {}) : undefined;
      } while (after);
      return found;
    },

    async status(id) {
      const batch = await http.json({ url: `${batches}/${id}`, explain: explainJobCall(`read job ${id}`, {}) });
      const state = (asString(batch.processing_status) ?? 'in_progress').replaceAll('_', ' ');
      const counts = {
        succeeded: countOf(batch, ['succeeded']),
        failed: countOf(batch, ['errored', 'canceled', 'expired']),
      };
      return { state, isOver: state === 'ended', counts, output: asString(batch.results_url) };
    },

    async *results(_name, id, { output = '' }) {
      // The key goes to one origin only, which may be a gateway's.
      const { pathname, search } = new URL(URL.canParse(output) ? output : `${batches}/${id}/results`);
      const url = new URL(origin);
      Object.assign(url, { pathname, search });
      const explain = explainJobCall(`read the results of job ${id}`, {});
      for await (const line of http.lines({ url: url.href, explain })) yield readClaudeLine(line);
    },

    async cancel(id) {
      await http.text({ url: `${batches}/${id}/cancel`, explain: explainJobCall(`cancel job ${id}`, {}), json: {} });
    },

    cancelCommand: (id) =>
      `curl -X POST -H "x-api-key: $FORMWORK_CLAUDE_API_KEY" -H 'anthropic-version: ${CLAUDE_API_VERSION}' '${batches}/${id}/cancel'`,

    leftBehind: () => 'Anthropic keeps the results for 29 days.',
  };
}
