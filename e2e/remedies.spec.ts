import { SCENARIOS, type Scenario } from '../core/api/scenarios.ts';
import type { Kind } from '../core/reply/diagnosis.ts';
import { type Google, PROJECT } from './support/google.ts';
import { expect, test } from './support/playground.ts';
import { answerWith, CONTACT, failWith, message, sendJson } from './support/replies.ts';

test.beforeEach(({ watch }) => watch.allowFailedLoads());

const lastBody = ({ calls }: Google) => JSON.parse(String(calls.at(-1)?.body));

test('each remedy that runs again changes the request as it says', async ({ vertex, google }) => {
  const applyRemedy = async (reply: Google['onCall'], kind: Kind, says: string, remedy: string) => {
    google.onCall = reply;
    await vertex.run(kind);
    await expect(vertex.result).toContainText(says);
    google.onCall = answerWith(CONTACT);
    await vertex.run('ok', remedy);
    return lastBody(google);
  };

  const cut = answerWith('{"name":"Priya","ema', 'max_tokens');
  expect((await applyRemedy(cut, 'truncated', /"Priya".*Cut off here/, 'Run again with 16,384')).max_tokens).toBe(
    16_384,
  );

  const discarded = answerWith('{"name":', 'schema_enforcement_failed');
  expect((await applyRemedy(discarded, 'enforcement-failed', 'discarded', 'Send again')).messages).toHaveLength(1);

  await vertex.setting('Stop sequences', 'END');
  const stopped = answerWith('{"name":"', 'stop_sequence');
  expect(await applyRemedy(stopped, 'stopped', 'Stopped at', 'Run without stop sequences')).not.toHaveProperty(
    'stop_sequences',
  );

  await vertex.choose('Location', 'eu');
  await applyRemedy(
    failWith(400, 'Publisher Model is not servable in region eu.'),
    'model-unavailable',
    'location',
    'Run in global',
  );
  expect(google.calls.at(-1)?.url).toContain('/locations/global/');

  await vertex.choose('Model', 'claude-opus-5-6');
  await applyRemedy(
    failWith(403, 'This model requires data sharing.'),
    'data-sharing',
    'Anthropic',
    'Run with claude-sonnet-5-5',
  );
  expect(google.calls.at(-1)?.url).toContain('/claude-sonnet-5-5:');

  const wrong = answerWith(CONTACT.replace('true', '"yes"'));
  const corrected = await applyRemedy(wrong, 'mismatch', 'demo_requested', 'Ask for a correction');
  expect(JSON.stringify(corrected.messages[2])).toContain('demo_requested');

  await vertex.button('Start over').click();
  const { messages } = await applyRemedy(
    answerWith('Searching', 'pause_turn'),
    'paused',
    'paused',
    'Continue the turn',
  );
  expect(messages.slice(1)).toEqual([{ role: 'assistant', content: [{ type: 'text', text: 'Searching' }] }]);
});

test('a refusal and a schema 400 lead to their place in the editor', async ({ vertex, google, page }) => {
  await vertex.field('Stream').uncheck();
  await vertex.setSchema({
    type: 'object',
    properties: { chain_of_thought: { type: 'string' }, sent: { type: 'string', format: 'date' } },
    additionalProperties: false,
  });
  const line = page.locator('.active-line-number');
  google.onCall = (_, response) =>
    sendJson(response, 200, { ...message([], 'refusal'), stop_details: { category: 'reasoning_extraction' } });
  await vertex.run('refusal');
  await expect(vertex.verdict).toContainText(/reasoning_extraction.*billed.*chain_of_thought/);
  await vertex.button('Show in the editor').click();
  await expect(line).toHaveText(/^[46]$/);

  google.onCall = failWith(400, "output_config.format.schema: For 'string' type, property 'format' is not supported");
  await vertex.run('schema-rejected');
  await expect(vertex.verdict).toContainText('its rules are out of date');
  await vertex.button('Show in the editor').click();
  await expect(line).toHaveText('9');
});

test('a policy file keeps what the policy allows today', async ({ vertex, google }) => {
  for (const [constraint, feature] of [
    ['allowedPartnerModelFeatures', 'structured_outputs'],
    ['allowedModels', 'predict'],
  ]) {
    google.onCall = failWith(400, `Organization Policy constraint constraints/vertexai.${constraint} violated`);
    await vertex.run('org-policy');
    await expect(vertex.verdict).toContainText(`describe constraints/vertexai.${constraint} --project=${PROJECT}`);
    await vertex.field('Output of describe').fill('spec:\n  rules:\n  - values:\n      allowedValues: [already/there]');
    await expect(vertex.field('Policy file')).toContainText(
      `- already/there - publishers/anthropic/models/claude-sonnet-5-5:${feature}`,
    );
  }
  await expect(vertex.result).not.toContainText('Simulated');
});

test('the simulator shows every scenario, labelled', async ({ simulated }) => {
  const finer: Partial<Record<Scenario, Kind>> = {
    'enum-case': 'ok',
    'parallel-calls': 'tool-call',
    'allowed-models': 'org-policy',
    'credentials-expired': 'credentials',
    capacity: 'overloaded',
  };
  await simulated.example('Ticket triage');
  await simulated.field('Stream').uncheck();
  for (const scenario of Object.keys(SCENARIOS) as Scenario[]) {
    await test.step(scenario, async () => {
      if (scenario === 'tool-call') await simulated.button('Add a tool').click();
      await simulated.simulate(scenario);
      await simulated.run(finer[scenario] ?? (scenario as Kind));
      await expect(simulated.result).toContainText('No model read the prompt');
    });
  }
});

test('remedies reach a limit and stop sequences in the extra request parameters', async ({ vertex, google }) => {
  await vertex.setting('Extra request parameters', '{"max_tokens": 20, "stop_sequences": ["END"]}');
  google.onCall = answerWith('{"name":"Pri', 'max_tokens');
  await vertex.run('truncated');
  google.onCall = answerWith('{"name":"', 'stop_sequence');
  await vertex.run('stopped', 'Run again with 2,048');
  expect(lastBody(google)).toMatchObject({ max_tokens: 2048, stop_sequences: ['END'] });
  google.onCall = answerWith(CONTACT);
  await vertex.run('ok', 'Run without stop sequences');
  expect(lastBody(google)).not.toHaveProperty('stop_sequences');
});

test('the simulator continues the turn that it paused', async ({ simulated }) => {
  await simulated.simulate('paused');
  await simulated.run('paused');
  await simulated.run('ok', 'Continue the turn');
});

test('a server that is down is told from the network beyond it', async ({ vertex, page }) => {
  await vertex.run('mismatch');
  await page.route('**/api/run?*', (route) => route.abort('connectionrefused'));
  await vertex.run('unreachable');
  await expect(vertex.verdict).toContainText('Start it again');
  await expect(vertex.verdict).not.toContainText('PROXY');
});
