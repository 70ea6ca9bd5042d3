import { readFile } from 'node:fs/promises';
import { deflateSync } from 'node:zlib';
import AxeBuilder from '@axe-core/playwright';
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

test('an expired sign-in is named, and signing in again keeps the draft', async ({ page, hosted }) => {
  await page.goto(hosted.url);
  await signIn(page, MEMBER);
  const playground = new Playground(page);
  await playground.example('Ticket triage');
  await playground.run();
  await page.context().clearCookies();
  await playground.run('credentials');
  await expect(playground.verdict).toContainText('Your sign-in to Formwork has expired');
  await playground.button('Sign in again').click();
  await signIn(page, MEMBER);
  await expect(playground.button('Drafts: Ticket triage')).toBeVisible();
  await playground.run();
});

test('an expired session of a proxy in front is named, by 401 or by redirect', async ({ simulated, page, watch }) => {
  watch.allowFailedLoads();
  for (const answer of [
    { status: 401, headers: { 'x-goog-iap-generated-response': 'true' }, body: 'Unauthorized' },
    { status: 302, headers: { location: '/proxy-sign-in' } },
  ]) {
    await page.route('**/api/run?*', (route) => route.fulfill(answer));
    const [request] = await Promise.all([page.waitForRequest('**/api/run?*'), simulated.run('credentials')]);
    expect(request.headers()['x-requested-with']).toBe('XMLHttpRequest');
    await expect(simulated.verdict).toContainText('Your sign-in to Formwork has expired');
  }
});

test("a link's fragment survives a viewer's sign-in", async ({ page, hosted }) => {
  const snapshot = await readFile(new URL('fixtures/snapshot-v1.json', import.meta.url));
  await page.goto(`${hosted.url}/view#s=${deflateSync(snapshot).toString('base64url')}`);
  await signIn(page, VIEWER);
  await expect(page.getByRole('heading', { name: 'Ticket triage' })).toBeVisible();
});

test('a link on another site opens for someone who is signed in', async ({ page, hosted }) => {
  const data = await readFile(new URL('fixtures/snapshot-v1.json', import.meta.url));
  const headers = { authorization: `Bearer ${MEMBER}` };
  const { url } = await (await page.request.post(`${hosted.url}/api/snapshots`, { data, headers })).json();
  const heading = page.getByRole('heading', { name: 'Ticket triage' });
  await page.goto(url);
  await signIn(page, VIEWER);
  await expect(heading).toBeVisible();

  await page.goto(`data:text/html,<a href="${url}">Open</a>`);
  const [request] = await Promise.all([page.waitForRequest(url), page.getByRole('link').click()]);
  expect(await request.headerValue('sec-fetch-site')).toBe('cross-site');
  await expect(heading).toBeVisible();
});

test('signing out ends the session, and says that the drafts stay', async ({ page, hosted }) => {
  await page.goto(hosted.url);
  await signIn(page, MEMBER);
  const playground = new Playground(page);
  await playground.field('Message 1').fill('Kept here');
  await playground.button('Sign out').click();
  await expect(page.getByRole('status')).toContainText(/You are signed out.*stay in this browser/);
  expect(await page.context().cookies()).toEqual([]);
  expect((await page.request.get(`${hosted.url}/api/config`)).status()).toBe(401);
  await signIn(page, MEMBER);
  await expect(playground.field('Message 1')).toHaveValue('Kept here');
});

test('a viewer signs out from a shared page', async ({ page, hosted }) => {
  const snapshot = await readFile(new URL('fixtures/snapshot-v1.json', import.meta.url));
  await page.goto(`${hosted.url}/view#s=${deflateSync(snapshot).toString('base64url')}`);
  await signIn(page, VIEWER);
  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByLabel('Access token')).toBeVisible();
  expect(await page.context().cookies()).toEqual([]);
});

test('behind Identity-Aware Proxy, signing out explains first and then goes to the proxy', async ({ page, hosted }) => {
  await page.route('**/api/config', (route) =>
    route.fulfill({ json: { targets: ['simulator'], canRun: true, access: 'iap' } }),
  );
  await page.goto(hosted.url);
  await signIn(page, MEMBER);
  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByRole('dialog')).toContainText(/Google account.*stay in this browser/);
  await page.getByRole('dialog').getByRole('button', { name: 'Sign out' }).click();
  await expect(page).toHaveURL(`${hosted.url}/?gcp-iap-mode=CLEAR_LOGIN_COOKIE`);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the sign-in page passes the accessibility checks, ${colorScheme}`, async ({ page, hosted }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto(hosted.url);
    await signIn(page, 'wrong');
    await expect(page.getByRole('alert')).toContainText('not right');
    expect((await new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).analyze()).violations).toEqual([]);
  });
}
