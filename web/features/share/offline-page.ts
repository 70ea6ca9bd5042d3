import { LIMITS } from '../../../core/limits.ts';
import { snapshotPage } from '../../../core/snapshot/page.ts';
import type { Snapshot } from '../../../core/snapshot/snapshot.ts';
import { fetchServer, succeeded } from '../../platform/server.ts';

/** The page stays within the size that Formwork opens, if the snapshot and the viewer do. */
export async function offlinePage(
  snapshot: Snapshot,
  projects: string[],
): Promise<{ html: string; pagesLeftOut: number }> {
  const [script = '', style = '', worker = ''] = await Promise.all(
    ['viewer.js', 'viewer.css', 'search.js'].map(async (name) =>
      (await succeeded(fetchServer(`/viewer/${name}`))).text(),
    ),
  );
  const viewer = { script, style, worker };
  const room = LIMITS.snapshotBytes - new Blob([snapshotPage(snapshot, viewer)]).size;
  const { readDocuments } = await import('./page-documents.ts');
  const documents = await readDocuments(snapshot, { projects, room });
  return {
    html: snapshotPage(snapshot, viewer, documents),
    pagesLeftOut: Object.values(documents).reduce((sum, { pagesLeftOut }) => sum + pagesLeftOut, 0),
  };
}
