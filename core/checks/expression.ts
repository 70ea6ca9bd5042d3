import type { Described } from '../schema/described.ts';
import { unknownField } from './fields.ts';
import { emptyField, figuresOf } from './figures.ts';
import type { Evaluation, Report } from './in-worker.ts';
import { checkError, type Outcome } from './result.ts';
import type { Node } from './syntax.ts';
import { inWorker } from './worker.ts';

const MAX_EXPRESSIONS = 100;
const MAX_ANSWERS = 50_000;
const TASK_ANSWERS = 250;
const TASK_CHARACTERS = 1_000_000;
const MAX_TIMEOUTS = 3;
/** A check that is just inside its deadline would take hours on a batch, so it may be only so far behind this pace. */
const PACE_MS = 50;
const MAX_BEHIND_MS = 5000;

const PASSED: Outcome = { status: 'passed' };
const TIMED_OUT = checkError('timeout', 'It was stopped after 1 second.');
const GIVEN_UP = checkError('timeout', 'It was not run, because it was too slow on other answers.');

function outcomeOf(evaluation: Evaluation, tree: Node): Outcome {
  if (evaluation === true) return PASSED;
  const { type, thrown, trace } = evaluation;
  if (type === 'boolean') return { status: 'failed', message: figuresOf(tree, trace) };
  const empty = thrown || type === 'undefined' ? emptyField(tree, trace) : undefined;
  const note = empty ? ` \`${empty}\` has no value in this answer.` : '';
  if (thrown !== undefined) return checkError('thrown', `${thrown.replace(/\.$/, '')}.${note}`);
  const given =
    type === 'undefined' ? 'nothing' : type === 'null' ? type : type === 'object' ? 'an object' : `a ${type}`;
  return checkError('type', `It gives ${given}, not true or false.${note}`);
}

/** One expression, and what it has given so far. */
class Expression {
  private readonly outcomes = new Map<string, Outcome>();
  private parsed?: Report;
  private taskSize = TASK_ANSWERS;
  private timeouts = 0;
  private behindMs = 0;

  constructor(private readonly text: string) {}

  async judge(answers: readonly string[], schema?: Described): Promise<Outcome[]> {
    if (this.text.trim() === '') return answers.map(() => checkError('syntax', 'It has no expression.'));
    this.parsed ??= await inWorker({ expression: this.text, answers: [] });
    const { tree, syntaxError = 'It is too long' } = this.parsed ?? {};
    if (!tree) return answers.map(() => checkError('syntax', `${syntaxError}.`));
    const unknown = schema && unknownField(tree, schema);
    if (unknown) return answers.map(() => checkError('field', unknown));

    const outcomes: Outcome[] = [];
    while (outcomes.length < answers.length) {
      const known = this.outcomes.get(answers[outcomes.length] as string);
      if (known) outcomes.push(known);
      else if (this.timeouts >= MAX_TIMEOUTS || this.behindMs > MAX_BEHIND_MS) outcomes.push(GIVEN_UP);
      else await this.evaluate(answers.slice(outcomes.length, outcomes.length + this.taskSize), tree);
    }
    return outcomes;
  }

  private async evaluate(next: string[], tree: Node): Promise<void> {
    let room = TASK_CHARACTERS;
    const answers = [...new Set(next)].filter((answer) => {
      if (room < 0 || this.outcomes.has(answer)) return false;
      room -= answer.length;
      return true;
    });
    const report = await inWorker({ expression: this.text, answers });
    if (this.outcomes.size > MAX_ANSWERS) this.outcomes.clear();
    if (report) {
      this.behindMs = Math.max(0, this.behindMs + report.ms - PACE_MS * report.evaluations.length);
      for (const [index, evaluation] of report.evaluations.entries())
        this.outcomes.set(answers[index] as string, outcomeOf(evaluation, tree));
    } else if (answers.length > 1) {
      // Only a task of one answer tells which answer is the slow one.
      this.taskSize = 1;
    } else if (!this.outcomes.has(answers[0] as string)) {
      this.timeouts++;
      this.outcomes.set(answers[0] as string, TIMED_OUT);
    }
  }
}

const expressions = new Map<string, Expression>();

export function expressionOf(text: string): Expression {
  const expression = expressions.get(text) ?? new Expression(text);
  expressions.delete(text);
  expressions.set(text, expression);
  if (expressions.size > MAX_EXPRESSIONS) expressions.delete(expressions.keys().next().value as string);
  return expression;
}
