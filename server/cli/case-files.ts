import { createHash } from 'node:crypto';
import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, extname, resolve } from 'node:path';
import { MEDIA_TYPES, mediaTypeOf, sizeProblem } from '../../core/api/files.ts';
import type { Cases, FileRef } from '../../core/draft/draft.ts';
import { fileNameIn } from '../../core/draft/placeholders.ts';
import { isWithin } from '../folder/paths.ts';
import { UsageError } from '../usage-error.ts';

/** The files that a table names, with their paths. They must be in its folder, even after following symlinks. */
export async function filesBeside(table: string, cases: Cases): Promise<(FileRef & { path: string })[]> {
  const folder = await realpath(dirname(table));
  const files = [];
  for (const name of new Set(cases.rows.map((row) => fileNameIn(cases, row)).filter(Boolean))) {
    const fileError = (why: string): UsageError =>
      new UsageError(`The table names the file ${JSON.stringify(name)}, which ${why}.`);
    const given = resolve(folder, name.replaceAll('\\', '/'));
    const path = isWithin(folder, given) ? await realpath(given).catch(() => undefined) : given;
    if (path && !isWithin(folder, path)) throw fileError('is outside the table’s folder');
    const stats = path ? await stat(path) : undefined;
    if (!path || !stats?.isFile()) throw fileError('is not in the table’s folder');
    const mediaType = MEDIA_TYPES[extname(name).toLowerCase()];
    if (!mediaType) throw fileError('is not a JPEG, PNG, GIF, WebP or PDF file');
    const tooLarge = sizeProblem(mediaType, stats.size);
    if (tooLarge) throw fileError(tooLarge);
    const bytes = await readFile(path);
    files.push({
      name,
      mediaType: mediaTypeOf(bytes) ?? mediaType,
      size: stats.size,
      path,
      hash: createHash('sha256').update(bytes).digest('hex'),
    });
  }
  return files;
}
