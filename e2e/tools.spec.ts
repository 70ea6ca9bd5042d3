import { expect, test } from './support/playground.ts';
import { answerWith, type Block, failWith } from './support/replies.ts';

const TURN: Block[] = [
  { type: 'thinking', thinking: 'Both are needed.', signature: 'c2lnbmVk' },
  { type: 'tool_use', id: 'toolu_1', name: 'get_weather', input: { location: 'Geneva' } },
  {
    type: 'tool_use',
    id: 'toolu_2',
    name: 'find_trains',
    input: { from_city: 'Lyon', to_city: 'Geneva', date: '2027-03-12' },
  },
];
const PLAN = '{"destination_city":"Geneva","departure":"2027-03-12T08:00:00Z","bring_umbrella":true,"summary":"Go."}';

test('parallel calls go on to the final answer, and stale thinking is fixed', async ({
  vertex,
  google,
  page,
  watch,
}) => {
  watch.allowFailedLoads();
  const sent = () => JSON.parse(String(google.calls.at(-1)?.body)).messages;
  await vertex.example('Trip planner');
  google.onCall = answerWith(TURN);
  await vertex.run('tool-call');

  google.onCall = answerWith(PLAN);
  await vertex.field('Result of get_weather').fill('Rain');

  await vertex.field('Result of find_trains').fill('Timetable down');
  await vertex.region('Call to find_trains').getByRole('checkbox').check();
  await vertex.run('ok', 'Send the results and continue');
  await expect(vertex.value).toContainText('bring_umbrella: true');
  expect(google.calls).toHaveLength(2);
  expect(sent().slice(1)).toEqual([
    { role: 'assistant', content: TURN },
    {
      role: 'user',
      content: [
        { type: 'tool_result', tool_use_id: 'toolu_1', content: 'Rain' },
        { type: 'tool_result', tool_use_id: 'toolu_2', content: 'Timetable down', is_error: true },
      ],
    },
  ]);

  await vertex.field('System').fill('An edit');
  await expect(page.getByText('invalidated the model’s earlier thinking')).toBeVisible();
  await vertex.run();
  expect(sent()[1].content).toEqual(TURN.slice(1));

  await vertex.field('System').fill('');
  google.onCall = failWith(400, 'messages.1.content.0: Invalid `signature` in `thinking` block');
  await vertex.run('bad-request');
  expect(sent()[1].content).toEqual(TURN);
  google.onCall = answerWith(PLAN);
  await vertex.run('ok', 'Run without the thinking blocks');
  expect(sent()[1].content).toEqual(TURN.slice(1));
});

test('a call with bad input is marked, and starts out answered with an error', async ({ vertex, google }) => {
  await vertex.example('Weather tool');
  google.onCall = answerWith([{ type: 'tool_use', id: 'toolu_1', name: 'get_weather', input: { location: 7 } }]);
  await vertex.run('mismatch');
  const card = vertex.region('Call to get_weather');
  await expect(card).toContainText('Invalid input');
  await expect(card.getByRole('checkbox')).toBeChecked();
  await expect(card.getByRole('textbox')).toHaveValue(/location/);
});

test('a result may be empty, holds no placeholders, and can be edited after it is sent', async ({
  vertex,
  google,
  page,
}) => {
  const results = () => JSON.parse(String(google.calls.at(-1)?.body)).messages[2].content.map(({ content }) => content);
  await vertex.example('Trip planner');
  await vertex.button('Cases').click();
  await vertex.button('Create a table').click();
  await page.goBack();
  google.onCall = answerWith(TURN);
  await vertex.run('tool-call');
  google.onCall = answerWith(PLAN);
  await vertex.field('Result of get_weather').fill('Dear {{input}} {{other}}');
  await page.setViewportSize({ width: 600, height: 800 });
  await vertex.run('ok', 'Send the results and continue');
  expect(results()).toEqual(['Dear {{input}} {{other}}', undefined]);

  await vertex.tab('Prompt');
  await vertex.field('Tool result 2 of message 3').fill('No trains');
  await vertex.run();
  expect(results()).toEqual(['Dear {{input}} {{other}}', 'No trains']);
});

test('typed results outlast a reload and another run, and are not sent unasked', async ({ vertex, google, page }) => {
  await vertex.example('Trip planner');
  google.onCall = answerWith(TURN);
  await vertex.run('tool-call');
  await vertex.field('Result of get_weather').fill('Rain');
  await vertex.field('Result of find_trains').fill('Timetable down');
  await vertex.region('Call to find_trains').getByRole('checkbox').check();
  await page.reload();
  await expect(vertex.field('Result of get_weather')).toHaveValue('Rain');

  google.onCall = answerWith([
    { ...TURN[2], id: 'toolu_3' },
    { ...TURN[1], id: 'toolu_4', input: { location: 'Bern' } },
  ]);
  await vertex.run('tool-call');
  expect(google.calls[1].body).toEqual(google.calls[0].body);
  await expect(vertex.region('Call to get_weather')).toContainText('with another input');
  await expect(vertex.region('Call to find_trains')).not.toContainText('with another input');
  google.onCall = answerWith(PLAN);
  await vertex.run('ok', 'Send the results and continue');
  expect(JSON.parse(String(google.calls[2].body)).messages[2].content).toEqual([
    { type: 'tool_result', tool_use_id: 'toolu_3', content: 'Timetable down', is_error: true },
    { type: 'tool_result', tool_use_id: 'toolu_4', content: 'Rain' },
  ]);
});

test('a forced choice stays with its tool while another name is typed past it', async ({ simulated }) => {
  await simulated.button('Add a tool').click();
  await simulated.field('Tool name').fill('search');
  await simulated.field('Tool choice').selectOption('tool:search');
  await simulated.button('Add a tool').click();
  await simulated.field('Tool name').fill('');
  await simulated.field('Tool name').pressSequentially('search_orders');
  await expect.poll(() => simulated.preview()).toContain('search_orders');
  expect(JSON.parse(await simulated.preview()).tool_choice).toEqual({ type: 'tool', name: 'search' });
});
