import tailwindcss from '@tailwindcss/vite';
import { defineConfig } from 'vite';

/** The viewer is one script and one style sheet, so that the offline page can inline both. */
export default defineConfig({
  publicDir: false,
  plugins: [tailwindcss()],
  define: { 'process.env.NODE_ENV': '"production"' },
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
