import { readFile } from 'node:fs/promises';
import { deflateSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { type Formwork, startFormwork } from './support/formwork.ts';
import { test as base, expect, Playground } from './support/playground.ts';

const MEMBER = 'member-token-for-tests';
const VIEWER = 'viewer-token-for-tests';

const test = base.extend<{ hosted: Formwork }>({
  hosted: async ({ watch }, use) => {
    watch.allowFailedLoads();
    const app = await startFormwork({ env: { FORMWORK_ACCESS_TOKEN: MEMBER, FORMWORK_VIEW_TOKEN: VIEWER } });
    await use(app);
    await app.stop();
  },
});

async function signIn(page: Page, token: string): Promise<void> {
  await page.getByLabel('Access token').fill(token);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

test('a member signs in after a wrong token, and runs', async ({ page, hosted }) => {
  await page.goto(hosted.url);
  await signIn(page, 'wrong');
  await expect(page.getByRole('alert')).toContainText('not right');
  await signIn(page, MEMBER);
  const playground = new Playground(page);
  await expect(playground.button(/^Target: /)).toBeVisible();
  await playground.run();
  expect(await page.evaluate(() => document.cookie)).toBe('');
});

test("a link's fragment survives a viewer's sign-in", async ({ page, hosted }) => {
  const snapshot = await readFile(new URL('fixtures/snapshot-v1.json', import.meta.url));
  await page.goto(`${hosted.url}/view#s=${deflateSync(snapshot).toString('base64url')}`);
  await signIn(page, VIEWER);
  await expect(page.getByRole('heading', { name: 'Ticket triage' })).toBeVisible();
});
