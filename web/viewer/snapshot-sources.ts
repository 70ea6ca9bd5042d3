import { PDF_TYPE } from '../../core/api/files.ts';
import { pdfsOf } from '../../core/cases/sources.ts';
import { draftsIn, filesOf } from '../../core/snapshot/contents.ts';
import type { PageDocuments } from '../../core/snapshot/page-documents.ts';
import type { Snapshot } from '../../core/snapshot/snapshot.ts';
import type { PdfText } from '../../core/sources/trace.ts';
import type { Search } from '../features/cases/batch-search.ts';
import type { Tracer } from '../features/sources/tracer.ts';
import { unpackTrace } from '../platform/packed-trace.ts';
import { NOT_INCLUDED, type ReadFile } from '../platform/pdf/library.ts';
import { pdfTextOf } from '../platform/pdf/text.ts';
import { jobCaller } from '../platform/workers/jobs.ts';
import type { Jobs } from './search.worker.ts';
import linkedWorker from './search.worker.ts?worker&url';

/** What the offline page carries in place of pdf.js and the server's files. */
export type Offline = { documents: PageDocuments; workerScript: string };

export type SnapshotSources = { tracer: Tracer; search: Search };

const NO_IMAGE = 'This copy has no image of this PDF. To see it, drop the file into Formwork.';

/** Images are shown from the snapshot. A PDF is read only when it has no page images, and then cannot be drawn. */
function offlineReader(snapshot: Snapshot): ReadFile {
  const { files } = snapshot;
  const attached = filesOf(draftsIn(snapshot));
  const pdfs = new Set(attached.filter(({ mediaType }) => mediaType === PDF_TYPE).map(({ hash }) => hash));
  return async (hash) => {
    if (pdfs.has(hash) && files[hash]) throw new Error(NO_IMAGE);
    return files[hash];
  };
}

/** Sources are searched for where the snapshot is read, so a snapshot cannot claim any. */
export function sourcesIn(snapshot: Snapshot, offline?: Offline): SnapshotSources {
  const workerUrl = (): string =>
    offline ? URL.createObjectURL(new Blob([offline.workerScript], { type: 'text/javascript' })) : linkedWorker;
  const inWorker = jobCaller<Jobs>(() => new Worker(workerUrl()));
  const readFile: ReadFile = offline ? offlineReader(snapshot) : async (hash) => snapshot.files[hash];
  const pdfText = async (hash: string): Promise<PdfText> =>
    offline ? (offline.documents[hash]?.text ?? { error: NOT_INCLUDED }) : pdfTextOf(hash, readFile);
  const pageImages = Object.fromEntries(
    Object.entries(offline?.documents ?? {}).map(([hash, { images }]) => [hash, images]),
  );
  return {
    search: { pdfText, trace: (cases, texts) => inWorker('traceCases', cases, texts) },
    tracer: {
      files: { readFile, pageImages },
      async trace(draft, answers) {
        const texts = new Map<string, PdfText>();
        for (const { hash } of pdfsOf(draft)) texts.set(hash, await pdfText(hash));
        return unpackTrace(await inWorker('trace', draft, answers, texts));
      },
    },
  };
}
