import { fileURLToPath } from 'node:url';
import { PDFJS_FOLDER, type Pdfjs, type PdfOptions } from '../../core/pdf/read.ts';

/** The page's copy serves Node too. The path holds from this file and from the built one. */
const FOLDER = new URL(`../../dist/web/${PDFJS_FOLDER}/`, import.meta.url);

/** pdf.js needs this, and Node 20 lacks it. */
function withResolvers(): object {
  const resolvers = {};
  const promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
  return { promise, ...resolvers };
}

export async function loadPdfjs(): Promise<{ pdfjs: Pdfjs; options: PdfOptions }> {
  if (!('withResolvers' in Promise)) Object.assign(Promise, { withResolvers });
  // As it loads, pdf.js warns that it has no canvas, which reading text does not need.
  const { warn } = console;
  console.warn = () => {};
  const pdfjs: Pdfjs = await import(/* @vite-ignore */ new URL('pdf.js', FOLDER).href).finally(() => {
    console.warn = warn;
  });
  pdfjs.GlobalWorkerOptions.workerSrc = new URL('pdf.worker.js', FOLDER).href;
  const path = (name: string): string => `${fileURLToPath(new URL(name, FOLDER))}/`;
  return {
    pdfjs,
    options: { cMapUrl: path('cmaps'), standardFontDataUrl: path('standard_fonts'), wasmUrl: path('wasm') },
  };
}
