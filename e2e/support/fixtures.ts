import { test as base, expect } from '@playwright/test';
import { type Formwork, startFormwork } from './formwork.ts';
import { type Google, startGoogle } from './google.ts';

type Watch = {
  /** For tests of failures: the browser logs every reply that is not a success. */
  allowFailedLoads(): void;
  allowConsoleError(pattern: RegExp): void;
};

type TestFixtures = { google: Google; vertexApp: Formwork; watch: Watch };
type WorkerFixtures = { simulatedApp: Formwork };

export const test = base.extend<TestFixtures, WorkerFixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  google: async ({}, use) => {
    const google = await startGoogle();
    await use(google);
    await google.close();
  },

  vertexApp: async ({ google, context }, use) => {
    const app = await startFormwork({ vertex: google });
    await use(app);
    // A page that outlived its server would log a failure for the next part that it preloads.
    await Promise.all(context.pages().map((page) => page.close()));
    await app.stop();
  },

  simulatedApp: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const app = await startFormwork();
      await use(app);
      await app.stop();
    },
    { scope: 'worker' },
  ],

  /** Fails any test in which a page logs an error, throws, or asks for something from another origin. */
  watch: [
    async ({ context }, use) => {
      const allowed: RegExp[] = [];
      const errors: string[] = [];
      const foreignRequests: string[] = [];
      const opened = new Set<string>();

      context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      context.on('weberror', (thrown) => errors.push(String(thrown.error())));
      context.on('request', (request) => {
        const { origin, hostname, protocol } = new URL(request.url());
        if (!protocol.startsWith('http')) return;
        const opensApp = request.isNavigationRequest() && hostname === '127.0.0.1';
        if (opensApp) opened.add(origin);
        else if (!opened.has(origin)) foreignRequests.push(request.url());
      });

      await use({
        allowFailedLoads: () => void allowed.push(/^Failed to load resource/),
        allowConsoleError: (pattern) => void allowed.push(pattern),
      });

      const unexpected = errors.filter((text) => !allowed.some((pattern) => pattern.test(text)));
      expect(unexpected, 'console errors').toEqual([]);
      expect(foreignRequests, 'requests to another origin').toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
