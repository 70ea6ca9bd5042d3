import { object, string } from '../core/rules/testing.ts';
import { load } from './support/cases.ts';
import { expect, test } from './support/playground.ts';
import { answerWith, CONTACT } from './support/replies.ts';

test('a draft runs live, pinned runs follow by arrow key, and the print has no controls', async ({
  simulated,
  page,
}) => {
  const [input, answer] = [simulated.region('Input'), simulated.region('Answer')];
  await simulated.example('Cut off at max_tokens');
  await simulated.run('truncated');
  await simulated.button(/^Pin /).click();
  await simulated.example('Invoice');
  await expect(simulated.button(/^Model: .*Sonnet 5\.5/)).toBeVisible();
  await simulated.button('Present').click();

  await simulated.field('Input 1').fill('Two lamps');
  await simulated.button('Run').click();
  await expect(answer).toContainText('complete, and in the agreed form');
  await expect(answer).toContainText('Simulated');
  await expect(answer).not.toContainText('Replayed');
  await expect(answer.getByRole('term').filter({ hasText: 'Date of issue' })).toBeVisible();
  await expect(answer.getByRole('columnheader')).toHaveText(['Product', 'Quantity', 'Unit price']);

  await page.emulateMedia({ media: 'print' });
  await expect(page.locator('button:visible')).toHaveCount(0);
  await expect(input.getByRole('paragraph')).toHaveText('Two lamps');
  await page.emulateMedia({ media: 'screen' });
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.keyboard.press('ArrowRight');
  await expect(answer).toContainText('cut short');
  await expect(answer).toContainText('Replayed from');
  await page.keyboard.press('Escape');
  await simulated.tab('Prompt');
  await expect(simulated.field('Message 1')).toHaveValue('Two lamps');
});

test('the key that runs does so on the live slide only', async ({ vertex, google, page }) => {
  google.onCall = answerWith(CONTACT);
  await vertex.run();
  await vertex.button(/^Pin /).click();
  await vertex.button('Present').click();
  await expect(vertex.button('Next run')).toBeVisible();
  await page.keyboard.press('ArrowRight');
  await expect(vertex.button('Edit and run live')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Enter');
  await page.keyboard.press('ArrowLeft');
  await expect(vertex.region('Answer')).toContainText('Replayed from');
  expect(google.calls).toHaveLength(1);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect.poll(() => google.calls.length).toBe(2);
});

test('a demo input is run, and the case table stays as it was', async ({ vertex, google, page }) => {
  google.onCall = answerWith(CONTACT);
  await load(vertex, 'id\nfirst\nsecond');
  await expect(vertex.field('id of case 1')).toHaveValue('first');
  await vertex.button('Present').click();
  await vertex.field('ID').fill('demo');
  await vertex.button('Run').click();
  await expect(vertex.region('Answer')).toContainText('Priya');
  expect(String(google.calls[0]?.body)).toContain('Case demo');
  await expect(page.getByText('to an earlier input')).toBeHidden();
  await vertex.button('Back to the editor').click();
  await vertex.button('Cases').click();
  await expect(vertex.field('id of case 1')).toHaveValue('first');
});

test('/present runs the draft without Monaco, which loads only on leaving', async ({ simulated, page }) => {
  await simulated.example('Invoice');
  await simulated.button('Present').click();
  await page.reload();
  await simulated.button('Run').click();
  await expect(simulated.region('Answer')).toContainText('complete, and in the agreed form');
  const monacoFiles = () =>
    page.evaluate(() => performance.getEntriesByType('resource').filter(({ name }) => /monaco/i.test(name)).length);
  expect(await monacoFiles()).toBe(0);

  await page.goBack();
  await expect(page.locator('.monaco-editor .view-line').first()).toBeVisible();
  expect(await monacoFiles()).toBeGreaterThan(0);
});

test('a long list is drawn as it comes into view, at a chosen value, and whole in print', async ({
  vertex,
  google,
  page,
}) => {
  const items = Array.from({ length: 900 }, (_, index) => ({ code: `A-${20_000 + index}` }));
  google.onCall = answerWith(JSON.stringify({ items }));
  await vertex.setSchema(object({ items: { type: 'array', items: object({ code: string }) } }));
  await vertex.field('Message 1').fill(items.flatMap(({ code }, index) => (index === 500 ? [] : code)).join(' '));
  await vertex.run();
  await vertex.button('Present').click();
  const cells = vertex.region('Answer').locator('td');
  const cell = (code: string) => cells.filter({ hasText: code });
  await expect(cell('A-20000')).toBeVisible();
  await expect(cell('A-20500')).toHaveCount(0);
  await vertex.button('1 not in the document').click();
  await expect(cell('A-20500')).toBeInViewport();

  await expect(cell('A-20899')).toHaveCount(0);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await expect(cell('A-20899')).toBeVisible();

  const printed = await page.evaluate(() => {
    dispatchEvent(new Event('beforeprint'));
    return [...document.querySelectorAll('td [data-value-of]')].map(({ textContent }) => textContent);
  });
  expect(printed).toEqual(items.map(({ code }) => code));
});
