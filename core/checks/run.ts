import type { Check } from '../draft/draft.ts';
import type { Described } from '../schema/described.ts';
import { type CheckResult, checkError, type Outcome } from './result.ts';

async function judge(expression: string, answers: readonly string[], schema?: Described): Promise<Outcome[]> {
  try {
    const { expressionOf } = await import('./expression.ts');
    return await expressionOf(expression).judge(answers, schema);
  } catch (error) {
    return answers.map(() => checkError('thrown', `It could not be run: ${(error as Error).message}.`));
  }
}

/**
 * For each answer, given as JSON text, the result of each check. With `schema`, a check that names an unknown field is
 * an error. Results are remembered by expression and answer. Never rejects.
 */
export async function runChecks(
  checks: readonly Check[],
  answers: readonly string[],
  schema?: Described,
): Promise<CheckResult[][]> {
  const results = answers.map((): CheckResult[] => []);
  for (const { name, expression } of answers.length > 0 ? checks : []) {
    const outcomes = await judge(expression, answers, schema);
    for (const [index, outcome] of outcomes.entries()) results[index]?.push({ name, ...outcome });
  }
  return results;
}
