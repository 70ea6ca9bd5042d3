import tailwindcss from '@tailwindcss/vite';
import { defineConfig } from 'vite';

/** The viewer is one script, one worker and one style sheet, so that the offline page can inline them. */
export default defineConfig({
  publicDir: false,
  plugins: [tailwindcss()],
  define: { 'process.env.NODE_ENV': '"production"' },
  base: '/viewer/',
  worker: { format: 'iife', rolldownOptions: { output: { entryFileNames: 'search.js' } } },
  build: {
    outDir: 'dist/web/viewer',
    reportCompressedSize: false,
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    lib: {
      entry: 'web/viewer/main.tsx',
      name: 'viewer',
      formats: ['iife'],
      fileName: () => 'viewer.js',
      cssFileName: 'viewer',
    },
  },
});
