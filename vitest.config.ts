import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{core,server,web,scripts}/**/*.test.ts'],
    testTimeout: 30_000,
    isolate: false,
    // The default leaves a core free, which on two cores means one worker. Tests share no ports or files.
    maxWorkers: '100%',
  },
});
