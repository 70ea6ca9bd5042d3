import { createHash } from 'node:crypto';
import type { Target } from '../../core/api/endpoint.ts';
import { FILE_SLOT, sentSize, withFiles } from '../../core/api/files.ts';
import { type Job, jobsOf, variantDrafts } from '../../core/cases/batch.ts';
import { readSchemas, sentText } from '../../core/draft/adapted.ts';
import { bodyOf } from '../../core/draft/body.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { withRow } from '../../core/draft/placeholders.ts';
import { readJson } from '../../core/json/parse.ts';
import { stringify } from '../../core/json/stringify.ts';
import { RawJson } from '../../core/json/value.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import type { RunSource } from '../cli/run/source.ts';
import { UsageError } from '../usage-error.ts';
import type { Framing, Submission } from './service.ts';

/** Marks the requests and files of one start, so that no other's results are taken for its own. */
export const TOKEN_LENGTH = 12;
const CHUNK_CHARACTERS = 1 << 16;

/** The requests that go into one job, by their places among all. */
type Part = { model: string; indexes: number[]; bytes: number };

const customId = (index: number, token: string): string => `row-${index + 1}-${token}`;

/** Gives each row's request on one line, with attachments named by their hashes. The schemas are prepared once. */
function requestBuilder(draft: Draft, target: Target): (row: number) => string {
  const schemas = new Map(
    readSchemas(draft).map((each) => [each.id, new RawJson(stringify(readJson(sentText(each))))]),
  );
  return (row) => {
    const body = bodyOf(withRow(draft, row), target, (id) => schemas.get(id) ?? null);
    body.stream = undefined;
    // A row of a Vertex job has no headers.
    if (target === 'vertex' && draft.betas?.length) body.anthropic_beta ??= draft.betas;
    return stringify(body);
  };
}

/** A draft's requests, divided into jobs. They are built again when they are sent, so none is held. */
export class Work {
  readonly jobs: Job[];
  readonly parts: Part[];
  /** Of all the requests, in their order. */
  readonly fingerprint: string;
  private readonly builders: ((row: number) => string)[];
  private readonly models: string[];
  /** The bytes that each request adds to a job. */
  private readonly sizes: Uint32Array;

  constructor(
    private readonly source: RunSource,
    target: Target,
    private readonly framing: Framing,
  ) {
    const { draft } = source;
    const variants = variantDrafts(draft);
    this.jobs = jobsOf(draft);
    this.builders = variants.map((variant) => requestBuilder(variant, target));
    this.models = variants.map(({ model }) => model);
    this.sizes = new Uint32Array(this.jobs.length);
    const attached = [...draft.messages.flatMap(({ files }) => files), ...(draft.cases?.files ?? [])];
    const files = new Map(attached.map((file) => [file.hash, file]));
    const { separator, entry } = framing;
    const hash = createHash('sha256');
    for (const [index, { row }] of this.jobs.entries()) {
      const request = this.requestOf(index);
      hash.update(`${this.modelOf(index)} ${request}\n`);
      const used =
        files.size > 0 ? [...request.matchAll(FILE_SLOT)].flatMap(([, key = '']) => files.get(key) ?? []) : [];
      const size = sentSize(request, used);
      if (size > LIMITS.requestBytes)
        throw new UsageError(`The request of case ${row + 1} is over the limit of ${megabytes(LIMITS.requestBytes)}.`);
      this.sizes[index] = size + entry(customId(index, '0'.repeat(TOKEN_LENGTH)), '').length + separator.length;
    }
    this.fingerprint = hash.digest('hex');
    this.parts = this.divide(this.jobs.keys());
  }

  /** The jobs that these requests need. */
  divide(indexes: Iterable<number>): Part[] {
    const { opening, separator, closing, maxRequests, maxBytes } = this.framing;
    const parts: Part[] = [];
    const open = new Map<string, Part>();
    for (const index of indexes) {
      const [model, bytes] = [this.modelOf(index), this.sizes[index] ?? 0];
      let part = open.get(model);
      if (!part || part.indexes.length >= maxRequests || part.bytes + bytes > maxBytes) {
        part = { model, indexes: [], bytes: opening.length + closing.length - separator.length };
        open.set(model, part);
        parts.push(part);
      }
      part.indexes.push(index);
      part.bytes += bytes;
    }
    return parts;
  }

  /** One for each job of a run: those of all the requests, and then the retries. */
  submissions(token: string, jobs: { retried?: number[] }[] = []): Submission[] {
    return [...this.parts, ...jobs.flatMap(({ retried = [] }) => this.divide(retried))].map(
      ({ model, indexes, bytes }, number) => ({
        name: `formwork-${token}-${number + 1}`,
        model,
        count: indexes.length,
        bytes,
        content: () => this.content(indexes, token),
      }),
    );
  }

  /** The place of the request with this id, if it is one of ours. */
  indexOf(id: string, token: string): number | undefined {
    const index = Number(id.split('-')[1]) - 1;
    return this.jobs[index] && id === customId(index, token) ? index : undefined;
  }

  private modelOf(index: number): string {
    return this.models[this.jobs[index]?.variant ?? 0] ?? '';
  }

  private requestOf(index: number): string {
    const { row = 0, variant = 0 } = this.jobs[index] ?? {};
    return this.builders[variant]?.(row) ?? '';
  }

  private async *content(indexes: number[], token: string): AsyncGenerator<Buffer> {
    const { opening, separator, closing, entry } = this.framing;
    let text = opening;
    for (const index of indexes) {
      const request = await withFiles(this.requestOf(index), this.source.readAttachment).catch(({ message }: Error) =>
        Promise.reject(new UsageError(message)),
      );
      text += (index === indexes[0] ? '' : separator) + entry(customId(index, token), request);
      if (text.length < CHUNK_CHARACTERS) continue;
      yield Buffer.from(text);
      text = '';
    }
    yield Buffer.from(text + closing);
  }
}
