import tailwindcss from '@tailwindcss/vite';
import { defineConfig } from 'vite';

/** The viewer is one script and one style sheet, which the offline page takes in whole. */
export default defineConfig({
  publicDir: false,
  plugins: [tailwindcss()],
  // React alone would fill that page's 200 KB, so its components run on Preact here.
  resolve: { alias: { 'react-dom': 'preact/compat', react: 'preact/compat' } },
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
