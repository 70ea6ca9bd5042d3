import { fileURLToPath } from 'node:url';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

/** The first findings need the worker's script, which the page would otherwise ask for only once its own has run. */
const preloadChecker: Plugin = {
  name: 'preload-checker',
  transformIndexHtml: (_html, { bundle = {}, path }) =>
    Object.keys(path === '/index.html' ? bundle : {})
      .filter((file) => /analysis\.worker-.*\.js$/.test(file))
      .map((file) => ({ tag: 'link', attrs: { rel: 'modulepreload', href: `/${file}` }, injectTo: 'head' })),
};

export default defineConfig({
  root: fileURLToPath(new URL('web', import.meta.url)),
  publicDir: '../public',
  plugins: [react(), tailwindcss(), preloadChecker],
  worker: { format: 'es' },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    reportCompressedSize: false,
    // Monaco is one large chunk, which loads on demand.
    chunkSizeWarningLimit: 6000,
    // All that the first screen needs is one file, rather than dozens that wait for six connections.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: 'app', tags: ['$initial'] }] } },
    },
  },
});
