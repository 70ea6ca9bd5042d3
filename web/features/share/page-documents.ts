import { pdfsOf } from '../../../core/cases/sources.ts';
import type { PageImage, TextRange } from '../../../core/pdf/page.ts';
import type { PageDocuments } from '../../../core/snapshot/page-documents.ts';
import type { Snapshot } from '../../../core/snapshot/snapshot.ts';
import { type SourcePage, slidesOf } from '../../../core/snapshot/source-pages.ts';
import type { PdfText } from '../../../core/sources/trace.ts';
import { pageImage } from '../../platform/pdf/image.ts';
import { pdfTextOf } from '../../platform/pdf/text.ts';
import { jobCaller } from '../../platform/workers/jobs.ts';
import type { Jobs } from './page.worker.ts';

const MAX_PAGE_IMAGES = 40;
const MAX_IMAGE_BYTES = 6 * 2 ** 20;
const NO_ROOM = 'The file had no room for the text of this PDF. To see it, drop the file into Formwork.';

const inWorker = jobCaller<Jobs>(() => new Worker(new URL('./page.worker.ts', import.meta.url), { type: 'module' }));

/** As the page writes it, where `<` takes six bytes. */
const bytesOf = (data: unknown): number => new Blob([JSON.stringify(data).replaceAll('<', '\\u003c')]).size;

const distinct = (ranges: TextRange[]): TextRange[] => [
  ...new Map(ranges.map((range) => [`${range.start}/${range.end}`, range])).values(),
];

type Options = {
  /** The projects to black out, besides keys. */
  projects: string[];
  /** The bytes that the documents may add to the page. */
  room: number;
};

/** Reads the PDFs that a snapshot holds, and no others, for the offline page. What comes first is kept first. */
export async function readDocuments(snapshot: Snapshot, { projects, room }: Options): Promise<PageDocuments> {
  const read = async (hash: string): Promise<string | undefined> => snapshot.files[hash];
  const documents: PageDocuments = {};
  const secrets = new Map<string, TextRange[][]>();
  const pages = new Map<string, SourcePage>();
  let used = 0;

  async function textOf(hash: string): Promise<PdfText> {
    if (documents[hash]) return documents[hash].text;
    let text = await pdfTextOf(hash, read);
    if ('pages' in text) {
      const masked = await inWorker('maskSecrets', text.pages, projects);
      secrets.set(
        hash,
        masked.map(({ hidden }) => hidden),
      );
      text = { ...text, pages: masked.map((page) => page.text) };
    }
    if (used + bytesOf(text) > room) text = { error: NO_ROOM };
    documents[hash] = { text, images: [], pagesLeftOut: 0 };
    used += bytesOf({ [hash]: documents[hash] });
    return text;
  }

  for (const slide of Object.keys(snapshot.files).length > 0 ? slidesOf(snapshot) : []) {
    const texts = new Map<string, PdfText>();
    for (const { hash } of pdfsOf(slide.draft)) if (snapshot.files[hash]) texts.set(hash, await textOf(hash));
    for (const found of texts.size > 0 ? await inWorker('sourcePages', slide, texts) : []) {
      const key = `${found.hash}/${found.page}`;
      const { ranges = [], isShown = false } = pages.get(key) ?? {};
      pages.set(key, { ...found, ranges: distinct([...ranges, ...found.ranges]), isShown: isShown || found.isShown });
    }
  }

  let left = { images: MAX_PAGE_IMAGES, bytes: Math.min(MAX_IMAGE_BYTES, room - used) };
  for (const { hash, page, ranges, isShown } of pages.values()) {
    const pdf = documents[hash];
    if (!isShown || !pdf || 'error' in pdf.text) continue;
    const image: PageImage | undefined =
      left.images > 0 && left.bytes > 0
        ? await pageImage(hash, read, page, ranges, { hidden: secrets.get(hash)?.[page] }).catch(() => undefined)
        : undefined;
    if (image) left = { images: left.images - 1, bytes: left.bytes - bytesOf(image) - 1 };
    if (image && left.bytes >= 0) pdf.images.push(image);
    else pdf.pagesLeftOut++;
  }
  for (const { images } of Object.values(documents)) images.sort((a, b) => a.page - b.page);
  return documents;
}
