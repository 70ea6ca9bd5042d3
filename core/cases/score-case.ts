import { readJson } from '../json/parse.ts';
import { type Path, valueAt } from '../json/pointer.ts';
import { isScalar, type Json } from '../json/value.ts';
import type { CaseResult } from './batch.ts';
import { type Expectation, type Labels, NO_TOOL } from './expected.ts';
import { type Line, type Miss, TOOL_FIELD } from './line.ts';
import { Comparison } from './match.ts';
import type { Field, MatchRules } from './match-rules.ts';
import { addWanted, nested, type Wanted, wantedFrom } from './wanted.ts';

export type Score = Pick<Line, 'checked' | 'misses' | 'tools'>;
type Call = { name: string; json: string };

/** Batches of the first release kept only the first call, and none that came with a JSON output. */
export const callsOf = ({ toolCalls, tool, json }: CaseResult): Call[] =>
  toolCalls ?? (tool === undefined || json === undefined ? [] : [{ name: tool, json }]);

export const describeTools = (names: string[]): string => names.join(' > ') || NO_TOOL;

type Goal = { tool?: string; path: Path; field: Field; wanted: Wanted };

function wantedOf({ column, cell, accepted }: Expectation): Wanted {
  const [first = null] = accepted;
  return isScalar(first) ? { kind: 'value', column, cell, accepted } : wantedFrom(first, column);
}

/** Columns that name items of one list are put together, so that the items can be paired. */
function goalsOf(values: Expectation[], rules: MatchRules): Goal[] {
  const goals: Goal[] = [];
  for (const expectation of values) {
    const { tool } = expectation;
    const firstIndex = expectation.path.findIndex((step) => typeof step === 'number');
    const path = firstIndex < 0 ? expectation.path : expectation.path.slice(0, firstIndex);
    const inside = expectation.path.slice(path.length);
    const field = path.reduce<Field>((outer, step) => outer.step(step), rules.root(tool));
    const wanted = wantedOf(expectation);
    if (!goals.some((goal) => goal.field === field && addWanted(goal.wanted, inside, wanted)))
      goals.push({ tool, path, field, wanted: nested(inside, wanted) });
  }
  return goals;
}

/** Scores the answers to one case. `answerTool` is the tool whose input stands for the answer, if any. */
export class CaseScorer {
  private readonly goals: Goal[];
  readonly choice: Labels['choice'];
  readonly isIncomplete: boolean;

  constructor(
    private readonly labels: Labels,
    private readonly rules: MatchRules,
    private readonly answerTool: string | undefined,
  ) {
    this.goals = goalsOf(labels.values, rules);
    this.choice = rules.ignoresToolChoice ? undefined : labels.choice;
    this.isIncomplete = labels.isIncomplete;
  }

  get isLabelled(): boolean {
    return this.goals.length > 0 || this.choice !== undefined;
  }

  score(result: CaseResult, answer: Json | undefined): Score {
    const checked = new Set<string>();
    const misses: Miss[] = [];
    const calls = callsOf(result);
    const { choice } = this;
    const tools = choice && {
      expected: describeTools(choice.tools),
      called: describeTools(calls.map(({ name }) => name)),
    };
    if (choice && tools) {
      checked.add(TOOL_FIELD);
      const actual = JSON.stringify(tools.called);
      if (tools.expected !== tools.called)
        misses.push({
          kind: 'tool',
          column: choice.column,
          pointer: '',
          field: TOOL_FIELD,
          cell: tools.expected,
          actual,
        });
    }
    for (const { tool, path, field, wanted } of this.goals) {
      const isAnswer = tool === undefined || tool === this.answerTool;
      const value = isAnswer ? answer : readJson(calls.find(({ name }) => name === tool)?.json ?? '');
      const comparison = new Comparison([...path], checked);
      const start = misses.length;
      if (value !== undefined) comparison.compare(wanted, valueAt(value, path), field, misses);
      else comparison.missAll(wanted, field, (tool ?? this.answerTool) ? 'tool' : 'wrong', misses);
      if (!isAnswer) for (const miss of misses.slice(start)) miss.tool = tool;
    }
    return { checked: [...checked], misses, tools };
  }

  /** From the pointers that a snapshot without replies holds as `missed`. */
  scoreMissed(missed: string[]): Score {
    const { values } = this.labels;
    const fieldFor = ({ path }: Expectation): string =>
      path.reduce<Field>((outer, step) => outer.step(step), this.rules.root()).name;
    return {
      checked: [...new Set(values.map(fieldFor))],
      misses: values
        .filter(({ pointer }) => missed.includes(pointer))
        .map((each) => ({
          kind: 'wrong',
          column: each.column,
          pointer: each.pointer,
          field: fieldFor(each),
          cell: each.cell,
        })),
    };
  }
}
