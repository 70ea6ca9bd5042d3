import { object } from '../core/rules/testing.ts';
import { expect, test } from './support/playground.ts';
import { answerWith, eventText, messageEvents } from './support/replies.ts';

test('references that double at each of 40 levels freeze nothing', async ({ simulated: p, watch }) => {
  watch.allowFailedLoads();
  const next = (level) => ({ $ref: `#/$defs/L${level + 1}` });
  const $defs = Object.fromEntries(
    Array.from({ length: 40 }, (_, level) => [`L${level}`, object({ a: next(level), b: next(level) })]),
  );
  await p.setSchema(object({ top: next(-1) }, { $defs: { ...$defs, L40: { type: 'string' } } }));
  await expect(p.problems).toContainText('too complex');
  await p.tab('Fields');
  await expect(p.page.getByText('Only the first 2000 fields')).toBeVisible();
  await p.tab('Code');
  await p.run('bad-request');
  await p.button('Cases').click();
  await p.button('Run 1 case').click();
  await expect(p.page.getByText('All 1 done')).toBeVisible();
});

test('a pattern that backtracks without end gets its verdict', async ({ google, vertex: p }) => {
  google.onCall = answerWith(JSON.stringify({ code: `${'a'.repeat(5000)}!` }));
  await p.setSchema(object({ code: { type: 'string', pattern: '^(a+)+$' } }));
  await p.run('mismatch');
});

test('a schema just over a limit is refused by name, and one just under it is checked', async ({ simulated: p }) => {
  const nested = (levels) => `${'{"type":"array","items":'.repeat(levels - 1)}{}${'}'.repeat(levels - 1)}`;
  await p.setSchema(nested(129));
  await expect(p.problems).toContainText('128 levels');
  await p.setSchema(nested(128));
  await expect(p.problems).toContainText('too complex');
});

test('when the server goes in mid-run, what had arrived is kept', async ({ google, vertexApp, vertex: p, watch }) => {
  watch.allowFailedLoads();
  google.onCall = (_call, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(
      messageEvents([{ type: 'text', text: '{"name": "Ada' }], 'end_turn')
        .slice(0, 4)
        .map(eventText)
        .join(''),
    );
  };
  await p.button('Run').click();
  await expect(p.value).toContainText('Ada');
  await vertexApp.stop();
  await expect(p.verdict).toHaveAttribute('data-kind', 'stream-broken');
  await expect(p.value).toContainText('Ada');
  await p.run('unreachable');
});

test('a large schema that is pasted as one line can be laid out', async ({ simulated: p }) => {
  const schema = object(Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`f${at}`, { type: 'string' }])));
  await p.setSchema(JSON.stringify(schema));
  await p.button('Format').click();
  await expect(p.editor).toContainText(/"additionalProperties":\sfalse/);
  expect(JSON.parse(await p.schema())).toEqual(schema);
});

test('a dialog whose code cannot be fetched says so, and the keys still work', async ({
  vertexApp,
  vertex: p,
  watch,
}) => {
  watch.allowFailedLoads();
  watch.allowConsoleError(/dynamically imported module|Unable to preload/);
  await p.run('mismatch');
  await vertexApp.stop();
  await p.button('Share').click();
  await expect(p.page.getByText('This part of the page failed')).toBeInViewport();
  await p.page.keyboard.press('ControlOrMeta+Enter');
  await expect(p.verdict).toHaveAttribute('data-kind', 'unreachable');
});
