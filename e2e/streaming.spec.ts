import type { ServerResponse } from 'node:http';
import type { Google } from './support/google.ts';
import { expect, type Playground, test } from './support/playground.ts';
import { eventText, messageEvents } from './support/replies.ts';

const [START, PING, OPEN, , , ...END] = messageEvents([{ type: 'text', text: '' }], 'end_turn').map(eventText);
const delta = (text: string) =>
  eventText({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } });

/** Starts a run and hands over the upstream's open stream, with the first field already on show. */
async function begin(playground: Playground, google: Google): Promise<ServerResponse> {
  const called = new Promise<ServerResponse>((resolve) => {
    google.onCall = (_, response) => resolve(response);
  });
  await playground.button('Run').click();
  const response = await called;
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write(START + PING + OPEN + delta('{"name":"Zo'));
  await expect(playground.button('Stop')).toBeVisible();
  await expect(playground.value).toHaveText('name: "Zo"');
  return response;
}

test('the value grows through a split character, a long gap, an unknown event and an unclosed block', async ({
  vertex,
  google,
  page,
}) => {
  await page.clock.install();
  const stream = await begin(vertex, google);
  const bytes = Buffer.from(delta('ë') + delta(' 🌍'));
  const middle = bytes.indexOf('🌍') + 2;
  stream.write(bytes.subarray(0, middle));
  await expect(vertex.value).toHaveText('name: "Zoë"');
  await page.clock.fastForward(35_000);
  await expect(vertex.result).toContainText(/Writing…\d\d s/);
  stream.write(bytes.subarray(middle));
  stream.write(eventText({ type: 'something_new' }));
  stream.end(delta('","email":"z@example.com","plan_interest":"Pro","demo_requested":false}') + END.join(''));
  await expect(vertex.verdict).toHaveAttribute('data-kind', 'ok');
  await expect(vertex.value).toContainText('name: "Zoë 🌍"');
  await vertex.tab('Raw');
  await expect(vertex.region('Events')).toContainText(/\d m?sping.*\d m?ssomething_new/);
});

test('what had arrived is kept when the stream ends early', async ({ vertex, google, watch }) => {
  watch.allowFailedLoads();
  const overloaded = eventText({ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } });
  const endings: [string, (stream: ServerResponse) => unknown][] = [
    ['The connection ended', (stream) => stream.destroy()],
    ['ended with an error', (stream) => stream.end(overloaded)],
    ['You stopped the run', () => vertex.button('Stop').click()],
  ];
  for (const [title, end] of endings) {
    await end(await begin(vertex, google));
    await expect(vertex.verdict).toContainText(title);
    await expect(vertex.value).toHaveText('name: "Zo"Cut off here.');
  }
  expect(await google.calls[2].aborted).toBe(true);
});

test('the output of a stopped run is estimated, and says so', async ({ vertex, google, watch }) => {
  watch.allowFailedLoads();
  const stream = await begin(vertex, google);
  stream.write(delta(`${' lorem ipsum'.repeat(999)}!`));
  await expect(vertex.value).toContainText('ipsum');
  await vertex.button('Stop').click();
  await expect(vertex.result).toContainText('Outabout 4,000Costabout $0.04');
  await expect(vertex.result).toContainText('estimated from the text that arrived');
});
