import { fileURLToPath } from 'node:url';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { trimMonaco } from './scripts/build/trim-monaco.ts';

/** An entry's imports run only once all have arrived, so the page names this one by itself too. */
const bootEarly: Plugin = {
  name: 'boot-early',
  transformIndexHtml: (_html, { bundle = {}, path }) =>
    Object.keys(path === '/index.html' ? bundle : {})
      .filter((file) => /\/boot-.*\.js$/.test(file))
      .map((file) => ({ tag: 'script', attrs: { type: 'module', async: true, src: `/${file}` }, injectTo: 'head' })),
};

export default defineConfig({
  root: fileURLToPath(new URL('web', import.meta.url)),
  publicDir: '../public',
  plugins: [react(), tailwindcss(), bootEarly, trimMonaco],
  worker: { format: 'es' },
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
            { name: 'boot', test: /app[\\/]boot\.ts$/ },
            { name: 'app', tags: ['$initial'] },
            // In layers, each of which is compiled while the larger ones are still on their way.
            { name: 'monaco-base', test: /monaco-editor.*vs[\\/]base[\\/].*\.js$/ },
            { name: 'monaco-model', test: /monaco-editor.*vs[\\/](?:platform|editor[\\/]common)[\\/].*\.js$/ },
          ],
        },
      },
    },
  },
});
