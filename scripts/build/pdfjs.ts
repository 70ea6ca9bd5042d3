import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { PDFJS_FOLDER } from '../../core/pdf/read.ts';

const PACKAGE = 'node_modules/pdfjs-dist';
/** The legacy build also runs in browsers that are a year or two old. */
const SCRIPTS = ['pdf', 'pdf.worker', 'pdf.renderer'];
const DATA = ['LICENSE', 'cmaps', 'iccs', 'standard_fonts', 'wasm'];
/** The engine for a PDF's own scripts, and decoders for browsers without WebAssembly. */
const UNUSED = /quickjs|nowasm/i;

/** Puts pdf.js beside the page as it is, for the editor and the shared page to load by URL. */
export const copyPdfjs: Plugin = {
  name: 'copy-pdfjs',
  async writeBundle({ dir = '' }) {
    const folder = join(dir, PDFJS_FOLDER);
    const filter = (path: string): boolean => !UNUSED.test(path);
    for (const name of DATA) await cp(join(PACKAGE, name), join(folder, name), { recursive: true, filter });
    for (const name of SCRIPTS) await cp(join(PACKAGE, `legacy/build/${name}.min.mjs`), join(folder, `${name}.js`));
  },
};
