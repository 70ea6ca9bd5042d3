import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { AWKWARD, runFiles } from '../core/export/testing.ts';
import { expect, test } from './support/playground.ts';
import { answerWith, CONTACT } from './support/replies.ts';

test('the downloaded script sends what Run sends, attachment included', async ({ vertex, google, page }) => {
  google.onCall = answerWith(CONTACT);
  await vertex.field('Message 1').fill(AWKWARD);
  const pdf = { name: 'terms.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.4\n%%EOF') };
  await page.locator('input[type=file][multiple]').setInputFiles(pdf);
  await expect.poll(() => vertex.preview()).toContain('terms.pdf');
  await vertex.run();
  await vertex.tab('Code');
  await expect(vertex.field('main.py')).toContainText('Path("terms.pdf").read_bytes()');
  await vertex.tab('curl');
  await expect(vertex.field('request.json')).toContainText('‹base64 of the attachment›');

  const files = [];
  for (const name of ['send.sh', 'request.json']) {
    const [saved] = await Promise.all([page.waitForEvent('download'), vertex.button(`Download ${name}`).click()]);
    files.push({ name: saved.suggestedFilename(), text: await readFile(await saved.path(), 'utf8') });
  }
  expect((await runFiles(files, google)).stdout).toContain('priya@example.com');
  const [run, script] = google.calls.filter(({ stream }) => stream);
  expect([script.url, String(script.body)]).toEqual([run.url, `${run.body}\n`]);
});

test('the TypeScript runs on its downloads, with two images of one name', async ({ vertex, google, page }) => {
  google.onCall = answerWith(CONTACT);
  for (const width of [8, 9]) {
    const buffer = await page.screenshot({ clip: { x: 0, y: 0, width, height: 8 } });
    await page
      .locator('input[type=file][multiple]')
      .setInputFiles({ name: 'image.png', mimeType: 'image/png', buffer });
    await expect.poll(async () => (await vertex.preview()).split('image/png').length).toBe(width - 6);
  }
  await vertex.run();
  await vertex.tab('Code');
  await vertex.tab('TypeScript');

  const files = [];
  for (const name of ['main.mts', 'image.png', 'image-2.png']) {
    const [saved] = await Promise.all([page.waitForEvent('download'), vertex.button(`Download ${name}`).click()]);
    files.push({ name: saved.suggestedFilename(), text: await readFile(await saved.path()) });
  }
  expect((await runFiles(files, google)).stdout).toContain('priya@example.com');
  const [run, program] = google.calls.filter(({ stream }) => stream);
  expect([program.url, JSON.parse(String(program.body))]).toEqual([run.url, JSON.parse(String(run.body))]);
});

test('the code follows the choices and the draft, and loads only when asked for', async ({ simulated, page }) => {
  const loaded = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map(({ name }) => name)
        .join(),
    );
  expect(await loaded()).not.toContain('CodePane');
  await simulated.tab('Code');
  await simulated.tab('TypeScript');
  await simulated.field('Variant').selectOption('zod');
  await simulated.field('API').selectOption('claude');
  await simulated.field('SDK method').selectOption('parse');
  const code = simulated.field('main.mts');
  await expect(code).toContainText('zodOutputFormat(');
  await expect(simulated.field('Install and run')).toContainText('ANTHROPIC_API_KEY');
  expect(await loaded()).toContain('CodePane');
  expect((await new AxeBuilder({ page }).include('[aria-label=Result]').analyze()).violations).toEqual([]);

  await simulated.setSchema({ type: 'object', additionalProperties: { type: 'integer' } });
  await expect(simulated.result).toContainText('The draft has errors');
  await simulated.field('Adapt').check();
  await simulated.tab('Code');
  await expect(code).toContainText('Output.parse(restore(written))');
  await expect(simulated.result).toContainText('messages.parse is not offered');

  await simulated.setSchema('{ "type": ');
  await expect(simulated.result).toContainText('There is no request to export');
});
