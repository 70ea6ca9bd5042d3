import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { Browser } from '@playwright/test';
import Fastify from 'fastify';
import { build } from 'vite';
import { precompress } from '../../scripts/build/precompress.ts';
import { median, type Section } from './measure.ts';
import { withBrowser } from './page.ts';
import { slowLink } from './slow-link.ts';

const ROUNDS = 9;
const EDITOR = '.monaco-editor .view-line span';

/** The milliseconds after navigation at which each list of selectors is first all there, in a fresh profile. */
async function coldLoad(browser: Browser, origin: string, milestones: string[][]): Promise<number[]> {
  const link = await slowLink(origin);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(`
    window.times = [];
    new MutationObserver(() => ${JSON.stringify(milestones)}.forEach((selectors, index) => {
      if (selectors.every((selector) => document.querySelector(selector))) times[index] ??= performance.now();
    })).observe(document, { childList: true, subtree: true, attributes: true });`);
  await page.goto(link.url, { waitUntil: 'commit' });
  await page.waitForFunction((count) => window.times.filter(Boolean).length === count, milestones.length, {
    polling: 200,
  });
  const times = await page.evaluate<number[]>('times');
  await page.close();
  link.close();
  return times;
}

export const load: Section = () =>
  withBrowser(async ({ browser, app }) => {
    const outDir = await mkdtemp(join(tmpdir(), 'formwork-stock-'));
    await build({
      configFile: false,
      logLevel: 'error',
      root: fileURLToPath(new URL('stock', import.meta.url)),
      worker: { format: 'es' },
      build: { outDir, emptyOutDir: true, reportCompressedSize: false },
    });
    await precompress(outDir);
    const server = Fastify({ forceCloseConnections: true }).register(fastifyStatic, {
      root: outDir,
      preCompressed: true,
    });
    const stockUrl = await server.listen({ port: 0, host: '127.0.0.1' });
    const rounds: number[][] = [];
    while (rounds.length < ROUNDS) {
      const usable = [
        '[data-testid=plain-schema], .view-line',
        '[aria-label=Problems] [aria-label=Success]',
        '[aria-label^="Target:"]',
      ];
      rounds.push([
        ...(await coldLoad(browser, app.url, [usable, [EDITOR]])),
        ...(await coldLoad(browser, stockUrl, [['[data-diagnosed]'], [EDITOR]])),
      ]);
    }
    await server.close();
    const link = await slowLink(app.url);
    const page = await browser.newPage();
    await page.goto(`${link.url}/view`, { waitUntil: 'networkidle' });
    const transferred = link.received();
    await page.close();
    link.close();
    await rm(outDir, { recursive: true });
    const [usable, ready, diagnosed, stockReady] = [0, 1, 2, 3].map((index) =>
      median(rounds.map((times) => times[index])),
    );
    return [
      {
        work: 'Cold load: schema, findings and Run',
        ours: usable,
        peer: { name: 'stock Monaco, diagnostics', time: diagnosed },
        target: 'at least 2x',
        isMet: diagnosed >= 2 * usable,
      },
      {
        work: 'Cold load: Monaco ready',
        ours: ready,
        peer: { name: 'stock Monaco, ready', time: stockReady },
        target: 'within 1.3 times',
        isMet: ready <= 1.3 * stockReady,
      },
      {
        work: 'Transferred for a shared link, before its data',
        ours: transferred / 1000,
        unit: 'KB',
        target: 'at most 200 KB',
        isMet: transferred <= 200_000,
      },
    ];
  });
