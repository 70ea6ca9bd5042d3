import { fileURLToPath } from 'node:url';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig, normalizePath, type Plugin } from 'vite';
import { copyPdfjs } from './scripts/build/pdfjs.ts';
import { WASM_WORKER_FOLDER } from './server/assets.ts';

const IMPORT_WORKER = normalizePath(fileURLToPath(new URL('web/features/import/import.worker.ts', import.meta.url)));
const BOOT_CHUNK = 'boot';

/** An entry's imports run only once all have downloaded, so the boot chunk gets a script tag of its own. */
const bootEarly: Plugin = {
  name: 'boot-early',
  transformIndexHtml: (_html, { bundle = {} }) =>
    Object.values(bundle)
      .filter((file) => file.type === 'chunk' && file.name === BOOT_CHUNK)
      .map((file) => ({
        tag: 'script',
        attrs: { type: 'module', async: true, src: `/${file.fileName}` },
        injectTo: 'head',
      })),
};

export default defineConfig({
  root: fileURLToPath(new URL('web', import.meta.url)),
  publicDir: '../public',
  plugins: [react(), tailwindcss(), bootEarly, copyPdfjs],
  worker: {
    format: 'es',
    rolldownOptions: {
      output: {
        entryFileNames: ({ facadeModuleId }) =>
          `${normalizePath(facadeModuleId ?? '') === IMPORT_WORKER ? WASM_WORKER_FOLDER : 'assets'}/[name]-[hash].js`,
      },
    },
  },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    reportCompressedSize: false,
    // Monaco is one large chunk, which loads on demand.
    chunkSizeWarningLimit: 6000,
    // All that the first screen needs is one file, rather than dozens that wait for six connections.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: BOOT_CHUNK, test: /app[\\/]boot\.ts$/ },
            { name: 'app', tags: ['$initial'] },
            // Split, so that the browser compiles one part while the others download.
            { name: 'monaco-base', test: /monaco-editor.*vs[\\/]base[\\/].*\.js$/ },
            { name: 'monaco-model', test: /monaco-editor.*vs[\\/](?:platform|editor[\\/]common)[\\/].*\.js$/ },
          ],
        },
      },
    },
  },
});
