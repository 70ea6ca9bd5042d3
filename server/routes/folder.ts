import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { Draft } from '../../core/draft/draft.ts';
import { LIMITS } from '../../core/limits.ts';
import { Failure } from '../failure.ts';
import type { ServedFolder } from '../folder/folder.ts';

const ReadQuery = z.object({ path: z.string(), known: z.optional(z.string()) });
const RenameBody = z.object({ path: z.string(), name: z.string() });
const DeleteQuery = z.object({ path: z.string(), revision: z.string() });
const SaveBody = z.object({
  path: z.optional(z.string()),
  revision: z.optional(z.string()),
  draft: Draft,
  asCsv: z.optional(z.boolean()),
});

function parsed<T>(schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (error) throw new Failure('bad-request', `\`${error.issues[0]?.path.join('.')}\` is missing or not valid.`);
  return data;
}

export async function folderRoutes(api: FastifyInstance, { folder }: { folder: ServedFolder }): Promise<void> {
  api.addContentTypeParser('application/octet-stream', { parseAs: 'buffer' }, (_request, body, done) =>
    done(null, body),
  );
  api.addHook<{ Params: { id: string } }>('onRequest', async ({ params }) => {
    if (params.id !== folder.id) throw new Failure('not-found', 'Formwork now serves another folder. Reload the page.');
  });

  api.get('/drafts', () => folder.list());

  api.get('/draft', async ({ query }, reply) => {
    const { path, known } = parsed(ReadQuery, query);
    const found = await folder.read(path);
    return found.version === known ? reply.status(204).send() : found;
  });

  api.put('/draft', { bodyLimit: LIMITS.snapshotBytes }, ({ body }) => folder.save(parsed(SaveBody, body)));

  api.post('/rename', async ({ body }) => {
    const { path, name } = parsed(RenameBody, body);
    return { path: await folder.rename(path, name) };
  });

  api.delete('/draft', async ({ query }, reply) => {
    const { path, revision } = parsed(DeleteQuery, query);
    await folder.delete(path, revision);
    return reply.status(204).send();
  });

  api.get<{ Params: { hash: string } }>('/attachments/:hash', async ({ params }, reply) =>
    reply.type('text/plain').send(Buffer.from(await folder.attachment(params.hash)).toString('base64')),
  );

  api.post('/attachments', { bodyLimit: LIMITS.requestBytes }, async ({ body }, reply) => {
    folder.receive(parsed(z.instanceof(Buffer), body));
    return reply.status(204).send();
  });
}
