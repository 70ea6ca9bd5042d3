import { describe, expect, test } from 'vitest';
import { SCENARIOS } from '../../../core/api/scenarios.ts';
import { diagnose } from '../../../core/reply/diagnose.ts';
import { Diagnosis, KINDS } from '../../../core/reply/diagnosis.ts';
import { requestBody } from '../../testing.ts';
import { output, simulate, TOOLS } from './testing.ts';

const scenarios = Object.keys(SCENARIOS);
const kindOf = (scenario) => scenarios.slice(0, scenarios.indexOf(scenario) + 1).findLast((id) => KINDS.includes(id));

test('every kind can be staged', () => expect(scenarios).toEqual(expect.arrayContaining([...KINDS])));

describe.each([false, true])('with stream %s', (stream) => {
  test.concurrent.each(scenarios)('%s is diagnosed as its kind', async (scenario) => {
    const request = requestBody({ ...output(), tools: TOOLS, stream });
    const { status, raw } = await simulate(request, { simulate: scenario });
    expect(Diagnosis.parse(diagnose({ request, status, body: raw })).kind).toBe(kindOf(scenario));
  });
});
