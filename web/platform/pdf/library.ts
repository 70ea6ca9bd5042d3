import { bytesOf } from '../../../core/import/bytes.ts';
import { PDFJS_FOLDER, type Pdfjs, type PdfOptions } from '../../../core/pdf/read.ts';

/** Gives an attachment as base64. */
export type ReadFile = (hash: string) => Promise<string | undefined>;
type Library = { pdfjs: Pdfjs; options: PdfOptions };

export const NOT_INCLUDED = 'This file’s content is not included here.';
/** A multiple of four, and few enough to decode between two frames. */
const BASE64_SLICE = 1 << 19;

let library: Promise<Library> | undefined;
let failures = 0;

/** By URL, so that the shared page, which is one script, can load it too without carrying it. */
async function load(): Promise<Library> {
  const url = (path: string): string => new URL(`/${PDFJS_FOLDER}/${path}`, location.href).href;
  // A browser remembers that a module failed to load, so each new attempt needs an address of its own.
  const pdfjs: Pdfjs = await import(/* @vite-ignore */ url(failures ? `pdf.js?attempt=${failures}` : 'pdf.js'));
  pdfjs.GlobalWorkerOptions.workerSrc = url('pdf.worker.js');
  pdfjs.GlobalWorkerOptions.rendererSrc = url('pdf.renderer.js');
  const worker = new pdfjs.PDFWorker();
  await worker.promise;
  const data = { cMapUrl: url('cmaps/'), standardFontDataUrl: url('standard_fonts/'), iccUrl: url('iccs/') };
  return { pdfjs, options: { worker, wasmUrl: url('wasm/'), ...data } };
}

function loadLibrary(): Promise<Library> {
  library ??= load().catch((cause: unknown) => {
    library = undefined;
    failures++;
    throw new Error('The PDF reader could not be loaded. It needs a connection to the Formwork server.', { cause });
  });
  return library;
}

async function decode(base64: string): Promise<Uint8Array> {
  const slices: Uint8Array<ArrayBuffer>[] = [];
  for (let at = 0; at < base64.length; at += BASE64_SLICE) {
    if (at > 0) await new Promise((resolve) => setTimeout(resolve));
    slices.push(bytesOf(base64.slice(at, at + BASE64_SLICE)));
  }
  return new Uint8Array(await new Blob(slices).arrayBuffer());
}

/** All that is needed to open a PDF. pdf.js is not fetched for a file that is not there. */
export async function preparePdf(hash: string, read: ReadFile): Promise<Library & { bytes: Uint8Array }> {
  const base64 = await read(hash);
  if (base64 === undefined) throw new Error(NOT_INCLUDED);
  const [loaded, bytes] = await Promise.all([loadLibrary(), decode(base64)]);
  return { ...loaded, bytes };
}
