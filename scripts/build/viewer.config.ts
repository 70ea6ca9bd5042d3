import tailwindcss from '@tailwindcss/vite';
import { type BuildEnvironmentOptions, build, type InlineConfig, type Plugin } from 'vite';

const ENTRY = 'web/viewer/main.tsx';

/** Importing from `core` does nothing in itself. Saying so drops the formats that nothing reads, and from the worker Zod. */
const treeshake = { moduleSideEffects: [{ test: /[\\/]core[\\/].*\.ts$/, sideEffects: false }] };
const rolldownOptions = { treeshake, checks: { moduleLevelDirective: false } };

/** One script, one worker and one style sheet, so that the offline page can inline them. */
const OFFLINE: BuildEnvironmentOptions = {
  rolldownOptions,
  lib: { entry: ENTRY, name: 'viewer', formats: ['iife'], fileName: () => 'viewer.js', cssFileName: 'viewer' },
};

/** Behind a link, a report's details load on demand. The worker and the style sheet are the same. */
const LINK: BuildEnvironmentOptions = {
  emptyOutDir: false,
  modulePreload: false,
  cssCodeSplit: false,
  rolldownOptions: {
    ...rolldownOptions,
    input: ENTRY,
    output: { entryFileNames: 'link.js', chunkFileNames: '[name]-[hash].js', assetFileNames: 'viewer[extname]' },
  },
};

const configFor = (options: BuildEnvironmentOptions, ...plugins: Plugin[]): InlineConfig => ({
  publicDir: false,
  plugins: [tailwindcss(), ...plugins],
  define: { 'process.env.NODE_ENV': '"production"' },
  base: '/viewer/',
  worker: { format: 'iife', rolldownOptions: { treeshake, output: { entryFileNames: 'search.js' } } },
  build: { outDir: 'dist/web/viewer', reportCompressedSize: false, ...options },
});

export default configFor(OFFLINE, {
  name: 'then-the-link',
  closeBundle: async () => void (await build({ ...configFor(LINK), configFile: false, logLevel: 'warn' })),
});
