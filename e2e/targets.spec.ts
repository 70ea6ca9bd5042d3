import { startFormwork } from './support/formwork.ts';
import { expect, Playground, test } from './support/playground.ts';
import { answerWith, CONTACT, failWith } from './support/replies.ts';

test('the Claude API gets the previewed bytes, even if the page learns of it late', async ({ google, page }) => {
  const key = 'stand-in-claude-key';
  const app = await startFormwork({ env: { FORMWORK_CLAUDE_API_KEY: key, FORMWORK_CLAUDE_URL: google.origin } });
  try {
    const playground = new Playground(page);
    await page.route('**/api/config', async (route) => {
      await expect(playground.problems).toContainText('No problems');
      await route.continue();
    });
    await playground.open(app.url);
    await playground.button(/^Target: /).click();
    await page.getByRole('radio', { name: /^Claude API/ }).check();
    await page.keyboard.press('Escape');
    await expect.poll(() => playground.preview()).toContain('"model": "claude-sonnet-5-5"');
    const preview = await playground.preview();
    expect(await page.content()).not.toContain(key);
    google.onCall = answerWith(CONTACT);
    await playground.run();
    expect(google.calls).toMatchObject([{ url: '/v1/messages', headers: { 'x-api-key': key } }]);
    expect(String(google.calls[0].body)).toBe(preview);
  } finally {
    await page.close();
    await app.stop();
  }
});

test('only configured targets are offered, and a reload keeps the choice', async ({ vertex, google, page }) => {
  await vertex.button(/^Target: Vertex/).click();
  await expect(vertex.dialog).not.toContainText('Claude API');
  await page.getByRole('radio', { name: /^Simulator/ }).check();
  await page.reload();
  await vertex.run();
  await expect(vertex.result).toContainText('No model read the prompt');
  expect(google.calls).toEqual([]);
});

test('the setup check warns of its calls, and names the step that fails and its command', async ({
  vertex,
  google,
  watch,
}) => {
  watch.allowFailedLoads();
  google.onCall = failWith(400, 'output_config: Extra inputs are not permitted');
  await vertex.run('feature-unavailable');
  await vertex.button('Check the setup').click();
  await expect(vertex.dialog).toContainText('They are billed');
  expect(google.calls).toHaveLength(1);

  const steps = vertex.dialog.getByRole('listitem');
  google.onCall = failWith(403, 'Vertex AI API has not been used in project test-project before or it is disabled.');
  await vertex.button('Run the check').click();
  await expect(steps).toHaveText([/passed/, /passed/, /failed.*gcloud services enable/, /not reached/, /not reached/]);
  google.onCall = answerWith('{"ok":true}');
  await vertex.button('Check again').click();
  await expect(steps).toHaveText(Array(5).fill(/passed/));
});

test('a sign-in page passes no step of the setup check, and closing the check ends its calls', async ({
  vertex,
  google,
}) => {
  await vertex.button(/^Target: /).click();
  await vertex.button(/^Check the Vertex setup/).click();
  google.onCall = (_, response) => response.end('<title>Sign in</title>');
  await vertex.button('Run the check').click();
  await expect(vertex.dialog).toContainText('The reply is not from the API');
  await expect(vertex.dialog).not.toContainText('passed');

  google.onCall = () => {};
  await vertex.button('Check again').click();
  await expect.poll(() => google.calls.length).toBe(2);
  await vertex.page.keyboard.press('Escape');
  expect(await google.calls[1].aborted).toBe(true);
  google.onCall = answerWith(CONTACT);
  await vertex.run();
  expect(google.calls).toHaveLength(3);
});
