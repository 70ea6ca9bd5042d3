import * as z from 'zod/mini';
import { formatProblem } from './format-problem.ts';

/** In the offline page, the element that holds what was read from its PDFs. It is no part of the snapshot. */
export const DOCUMENTS_ELEMENT = 'formwork-documents';

const count = z.int().check(z.gte(0));
const Box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

const PageImage = z.object({
  page: count,
  pageCount: count,
  width: count,
  height: count,
  image: z.string().check(z.regex(/^data:image\/(?:webp|jpeg|png);base64,[A-Za-z0-9+/=]*$/)),
  ranges: z.array(z.object({ start: count, end: count, boxes: z.array(Box) })),
});

const PageDocument = z.object({
  text: z.union([
    z.object({ pages: z.array(z.string()), hasScannedPages: z.boolean() }),
    z.object({ error: z.string() }),
  ]),
  images: z.array(PageImage),
  /** How many pages that should be shown did not fit into the file, or could not be drawn. */
  pagesLeftOut: count,
});

/** By each PDF's hash: its text, which is searched when the page opens, and the pages that hold sources. */
const PageDocuments = z.record(z.string().check(z.regex(/^[0-9a-f]{64}$/)), PageDocument);
export type PageDocuments = z.infer<typeof PageDocuments>;

/** The answers can be read without the documents, so damaged ones count as none. */
export function readPageDocuments(text: string): PageDocuments {
  try {
    const json = JSON.parse(text);
    return formatProblem(PageDocuments, json) ? {} : PageDocuments.parse(json);
  } catch {
    return {};
  }
}
