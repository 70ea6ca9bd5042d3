import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['{core,server,web,scripts}/**/*.test.ts'], testTimeout: 30_000, isolate: false },
});
