import AxeBuilder from '@axe-core/playwright';
import { object, string } from '../core/rules/testing.ts';
import { load, numbered, progress } from './support/cases.ts';
import type { Handler } from './support/google.ts';
import { expect, test } from './support/playground.ts';
import { message, sendJson } from './support/replies.ts';

const RULES = 'Read the order with care, and give its code. '.repeat(320);
const TABLE = `id,expected.code\n${Array.from({ length: 24 }, (_, id) => `${id},A`).join('\n')}`;

/** Every call is 5,000 tokens in and 500 out. Haiku gets ten cases wrong, and Sonnet one. */
function model(): Handler {
  const warm = new Set<string>();
  return ({ url, body }, response) => {
    const cached = body.includes('cache_control') ? 4000 : 0;
    const counted = warm.has(url) ? 'cache_read_input_tokens' : 'cache_creation_input_tokens';
    if (cached) warm.add(url);
    const wrong = url.includes('haiku') ? 10 : url.includes('sonnet') ? 1 : 0;
    const code = Number(/Case (\d+)/.exec(String(body))?.[1]) < wrong ? 'B' : 'A';
    sendJson(response, 200, {
      ...message([{ type: 'text', text: JSON.stringify({ code }) }], 'end_turn'),
      usage: { input_tokens: 5000 - cached, [counted]: cached, output_tokens: 500 },
    });
  };
}

test('a cached batch gives the month’s cost, the cheapest good variant and its command', async ({
  vertex: app,
  google,
  page,
}) => {
  test.slow();
  google.onCall = model();
  await app.setSchema(object({ code: string }));
  await app.choose('Model', 'claude-opus-5-5');
  await app.field('System').fill(RULES);
  await app.field('Stream').uncheck();
  await load(app, TABLE);
  for (const [letter, label] of Object.entries({ B: 'Sonnet 5.5', C: 'Haiku 5.5' })) {
    await app.button('Add a variant').click();
    await app.field(`Variant ${letter}`).getByLabel('Model').selectOption({ label });
  }
  const panel = page.getByRole('complementary');
  await expect(panel).toContainText(/minimum for caching is unknown.*guessed from the prompt’s length/);
  await page.getByRole('checkbox', { name: 'Prompt caching' }).check();
  await expect(panel).toContainText('Caching may save up to');
  await app.button('Run 24 cases').click();
  await expect(progress(app)).toHaveText('All 72 done', { timeout: 40_000 });
  // 23 × 4,000 × ($3.80 + $1.90 + $0.09) − 4,000 × ($1 + $0.50 + $0.025), a million.
  await expect(page.getByText('Caching saved $0.53: 276,000 tokens read, 12,000 written.')).toBeVisible();
  // 24 × ($0.03 + $0.015 + $0.00075)
  await expect(panel).toContainText(/About \$1\.10 .* from \d+ measured calls/);

  await app.tab('Cost');
  await expect(app.field('Cases per month')).toBeVisible();
  await app.field('Cases per month').fill('200000');
  const rows = page.getByRole('table', { name: 'Cost per month' }).locator('tbody tr');
  await expect(rows).toContainText([
    /100%.*\$6,000.*\$2,960 measured.*\$3,300 unconfirmed/,
    /96%.*\$3,000.*\$1,480 measured.*\$1,650 unconfirmed/,
    /58%.*\$150.*\$78\.00 measured.*\$82\.50 if Vertex offers it/,
  ]);
  await expect(app.region('Recommendation')).toContainText(
    /B \(Sonnet 5\.5\) is the cheapest.*\$1,480.*C is measurably worse/,
  );
  await expect(app.region('Batch job').getByText(/two-rows/)).toHaveText(
    /^formwork run \S+\.formwork\.yaml --cases two-rows\.csv --variant B --batch gs:\/\/BUCKET\/PREFIX --location us-east5$/,
  );
  await expect(app.region('Batch job')).toContainText(/online calls with caching cost less.*> results\.jsonl/);
  expect((await new AxeBuilder({ page }).include('main').analyze()).violations).toEqual([]);

  await app.field('Cases per month').fill('864');
  await expect(rows.first()).toContainText('costs more at this volume');
  await expect(async () => {
    await page.reload();
    await app.tab('Cost');
    await expect(app.field('Cases per month')).toHaveValue('864');
  }).toPass();
  expect(google.calls.filter(({ url }) => !url.includes('count-tokens'))).toHaveLength(72);
});

test('a single run informs the estimate, and an edit that loses its cache is named', async ({
  vertex: app,
  google,
  page,
}) => {
  google.onCall = model();
  await app.setSchema(object({ code: string }));
  await app.field('System').fill(RULES);
  await app.field('Stream').uncheck();
  await page.getByRole('checkbox', { name: 'Prompt caching' }).check();
  await load(app, TABLE);
  await app.button('Editor').last().click();
  expect(JSON.parse(await app.preview()).system[0].cache_control).toEqual({ type: 'ephemeral' });
  await app.run();
  await app.field('System').fill(`${RULES}Be brief.`);
  await expect(page.getByText('Changing the system prompt invalidates the cache')).toBeInViewport();
  await app.field('System').fill(RULES);
  await expect(page.getByText('invalidates the cache')).toBeHidden();
  await page
    .getByRole('button', { name: /^Cases/ })
    .first()
    .click();
  await expect(page.getByRole('complementary')).toContainText(/About \$0\.36 .* from 1 measured call\./);
});

test('simulated tokens are labelled, and choose no variant', async ({ simulated: app, page }) => {
  await app.field('System').fill(RULES);
  await load(app, numbered(3));
  await page.getByRole('checkbox', { name: 'Prompt caching' }).check();
  await app.button('Run 3 cases').click();
  await expect(progress(app)).toHaveText('All 3 done');
  await expect(page.getByText(/^Caching would have saved .* simulated tokens read/)).toBeVisible();
  await expect(page.getByRole('complementary')).not.toContainText('measured');
  await app.tab('Cost');
  await app.field('Cases per month').fill('200000');
  await expect(page.getByRole('cell', { name: /\$\S+ simulated tokens/ })).toHaveCount(3);
  await expect(app.region('Recommendation')).toContainText('No variant is recommended');
});
