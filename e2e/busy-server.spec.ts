import { expect } from '@playwright/test';
import { failureEnvelope } from '../core/api/protocol.ts';
import { test } from './support/playground.ts';

test('sharing and opening a link wait for a busy server', async ({ vertex, page, watch }) => {
  watch.allowFailedLoads();
  const refused = [];
  await page.route('**/api/snapshots{,/*}', (route) => {
    const method = route.request().method();
    if (refused.includes(method)) return route.continue();
    refused.push(method);
    return route.fulfill({ status: 503, headers: { 'retry-after': '1' }, json: failureEnvelope('busy', 'Busy.') });
  });
  await vertex.example('Ticket triage');
  await vertex.button('Share').click();
  await vertex.button('Create the link').click();
  await page.goto(await vertex.region('Your short links').getByRole('link').getAttribute('href'));
  await expect(page.getByRole('heading', { name: 'Ticket triage' }).first()).toBeVisible();
  expect(refused).toEqual(['POST', 'GET']);
});
