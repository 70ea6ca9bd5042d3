import type { FastifyError, FastifyInstance, FastifyReply } from 'fastify';
import { DELETE_KEY_HEADER, type ShortLink } from '../../core/api/protocol.ts';
import { LIMITS } from '../../core/limits.ts';
import { Failure } from '../failure.ts';
import { visibleOrigin } from '../guards.ts';
import { keepShare, takeRawBodies } from '../load/admission.ts';
import { closeSignal } from '../load/connection.ts';
import { Downloads } from '../load/downloads.ts';
import { inTurn, withThread } from '../load/heavy-work.ts';
import { SMALL_BYTES } from '../load/sizes.ts';
import type { Settings } from '../settings.ts';
import { cleanSnapshot, snapshotTooLarge } from '../store/clean.ts';
import type { SnapshotStore } from '../store/store.ts';

type Options = { settings: Settings; store: SnapshotStore };
type ById = { Params: { id: string } };

const missing = (): Failure =>
  new Failure('not-found', 'There is no snapshot at this link. It may have been deleted, or the link cut short.');

export async function snapshotRoutes(api: FastifyInstance, { settings, store }: Options): Promise<void> {
  takeRawBodies(api, LIMITS.snapshotBytes);
  api.setErrorHandler((error: FastifyError) => {
    throw error.statusCode === 413 ? snapshotTooLarge() : error;
  });
  const project = settings.vertex?.project;
  const downloads = new Downloads();

  async function save(body: Buffer, { raw }: FastifyReply): ReturnType<SnapshotStore['add']> {
    if (body.length <= SMALL_BYTES) return store.add(cleanSnapshot(body, project));
    return inTurn(body.length, closeSignal(raw), async () =>
      store.add(await withThread(body.length, (thread) => thread.run('cleanSnapshot', body, project))),
    );
  }

  api.post<{ Body?: Buffer }>('/snapshots', async (request, reply): Promise<ShortLink> => {
    const { id, deleteKey } = await save(request.body ?? Buffer.alloc(0), reply).finally(keepShare(request));
    return { id, deleteKey, url: `${visibleOrigin(request, settings.publicUrl)}/s/${id}` };
  });

  api.get<ById>('/snapshots/:id', { config: { allow: 'viewers' } }, async ({ params: { id } }, reply) => {
    const bytes = await store.sizeOf(id);
    if (bytes === undefined) throw missing();
    const load = async (): Promise<Buffer> => (await store.read(id, bytes)) ?? Promise.reject(missing());
    const content = await downloads.open(reply, id, bytes, load);
    return reply.type('application/json; charset=utf-8').send(content);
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
