import type { FastifyError, FastifyInstance } from 'fastify';
import { DELETE_KEY_HEADER, type ShortLink } from '../../core/api/protocol.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { withoutProject } from '../../core/snapshot/redact.ts';
import { readSnapshot } from '../../core/snapshot/snapshot.ts';
import { Failure } from '../failure.ts';
import { visibleOrigin } from '../guards.ts';
import type { Settings } from '../settings.ts';
import type { SnapshotStore } from '../store/store.ts';

type Options = { settings: Settings; store: SnapshotStore };
type ById = { Params: { id: string } };

const missing = (): Failure =>
  new Failure('not-found', 'There is no snapshot at this link. It may have been deleted, or the link cut short.');

export async function snapshotRoutes(api: FastifyInstance, { settings, store }: Options): Promise<void> {
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', { parseAs: 'string', bodyLimit: LIMITS.snapshotBytes }, (_request, body, done) =>
    done(null, body),
  );
  api.setErrorHandler((error: FastifyError) => {
    if (error.statusCode !== 413) throw error;
    throw new Failure('too-large', `The snapshot is over ${megabytes(LIMITS.snapshotBytes)}, which is the limit.`);
  });

  api.post<{ Body?: string }>('/snapshots', async (request): Promise<ShortLink> => {
    const text = request.body ?? '';
    const reading = readSnapshot(text);
    if ('error' in reading) throw new Failure('bad-request', reading.error);
    const { id, deleteKey } = await store.add(withoutProject(text, reading.snapshot, settings.vertex?.project));
    return { id, deleteKey, url: `${visibleOrigin(request, settings.publicUrl)}/s/${id}` };
  });

  api.get<ById>('/snapshots/:id', { config: { allow: 'viewers' } }, async ({ params }, reply) => {
    const text = await store.read(params.id);
    if (text === undefined) throw missing();
    return reply.type('application/json').send(text);
  });

  api.delete<ById>('/snapshots/:id', async ({ params, headers }, reply) => {
    const result = await store.remove(params.id, String(headers[DELETE_KEY_HEADER] ?? ''));
    if (result === 'missing') throw missing();
    if (result === 'wrong-key') {
      throw new Failure('forbidden', `Deleting a snapshot needs its creator's key, in \`${DELETE_KEY_HEADER}\`.`);
    }
    return reply.status(204).send();
  });
}
