import { describe, expect, test } from 'vitest';
import { diagnose } from '../../../core/reply/diagnose.ts';
import { Diagnosis, KINDS } from '../../../core/reply/diagnosis.ts';
import { OUTCOMES } from '../../../core/reply/outcomes.ts';
import { requestBody } from '../../testing.ts';
import { output, simulate, TOOLS } from './testing.ts';

const outcomes = Object.keys(OUTCOMES);
const kindOf = (outcome) => outcomes.slice(0, outcomes.indexOf(outcome) + 1).findLast((id) => KINDS.includes(id));

test('every kind can be staged', () => expect(outcomes).toEqual(expect.arrayContaining([...KINDS])));

describe.each([false, true])('with stream %s', (stream) => {
  test.concurrent.each(outcomes)('%s is diagnosed as its kind', async (outcome) => {
    const request = requestBody({ ...output(), tools: TOOLS, stream });
    const { status, raw } = await simulate(request, { simulate: outcome });
    expect(Diagnosis.parse(diagnose({ request, status, body: raw })).kind).toBe(kindOf(outcome));
  });
});
