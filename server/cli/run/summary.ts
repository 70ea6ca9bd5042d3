import { isNearMiss, nearMisses } from '../../../core/cases/accuracy.ts';
import type { Judgement } from '../../../core/cases/gate.ts';
import type { Line } from '../../../core/cases/line.ts';
import { searchNote } from '../../../core/cases/source-figures.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { dollars } from '../../../core/reply/cost.ts';
import { pluralize } from '../../../core/wording.ts';
import { gateSentence, variantSentences } from './verdict.ts';

const MAX_NEAR_MISSES = 5;
const NONE: never[] = [];

/** What `formwork run` says on standard error about the lines that it has printed. */
export class RunSummary {
  readonly lines: Line[] = [];
  private readonly coverage = { answers: 0, searched: 0, waiting: 0 };
  private readonly fieldLists = new Map<string, string[]>();
  private suspect = 0;
  private unsourced = 0;

  constructor(private readonly run: { jobs: number; draft: Draft; isSimulated: boolean; examinesAnswers: boolean }) {}

  add(line: Line, isTraced: boolean, unsourced: string[] | undefined): void {
    const { suspects, toolCalls } = line.result;
    this.lines.push(this.slim(line));
    if (suspects || toolCalls?.some(({ suspects }) => suspects)) this.suspect++;
    if (isTraced) this.coverage.answers++;
    if (unsourced) this.coverage.searched++;
    if (unsourced?.length) this.unsourced++;
  }

  /** Only what the summary and the report need, as a run may have 500,000 lines. */
  private slim({ result, verdict, isAnswered, isUnscored, checked, misses, failedChecks }: Line): Line {
    const { row, variant, repeat, kind, title, ms, cost, simulated } = result;
    const key = JSON.stringify(checked);
    if (!this.fieldLists.has(key)) this.fieldLists.set(key, checked);
    return {
      result: { row, variant, repeat, kind, title, ms, cost, simulated },
      verdict,
      isAnswered,
      isUnscored,
      cells: NONE,
      checked: this.fieldLists.get(key) ?? checked,
      // A copy, as a part of an answer's text keeps all of it in memory.
      misses: misses.length > 0 ? structuredClone(misses) : NONE,
      failedChecks: failedChecks?.length === 0 ? NONE : failedChecks,
    };
  }

  private count(...verdicts: Line['verdict'][]): number {
    return this.lines.filter(({ verdict }) => verdicts.includes(verdict)).length;
  }

  private nearMisses(): string[] {
    const rules = nearMisses(this.lines).slice(0, MAX_NEAR_MISSES);
    const only = this.lines.filter(isNearMiss).length;
    return [
      ...(only > 0 ? [`${pluralize(only, 'answer')} failed by near misses alone.`] : []),
      ...rules.map(
        ({ field, rule, cases }) =>
          `${field || 'The answer'} nearly matches in ${pluralize(cases, 'case')}. The match rule ${JSON.stringify(rule)} would accept it.`,
      ),
    ];
  }

  private totals(): string {
    const { jobs, isSimulated } = this.run;
    const [lost, pending, printed] = [this.count('no-answer'), this.count('pending'), this.lines.length];
    const unchecked = this.run.examinesAnswers ? this.count('unchecked') : 0;
    const counts = [
      `${this.count('correct', 'unchecked') - unchecked} passed`,
      `${this.count('wrong')} failed`,
      unchecked > 0 && `${unchecked} unchecked`,
      lost > 0 && `${lost} got no answer`,
      pending > 0 && `${pending} not scored`,
      printed < jobs && `${jobs - printed} not run`,
    ].filter(Boolean);
    const cost = this.lines.reduce((sum, { result }) => sum + result.cost, 0);
    return `${counts.join(', ')}${isSimulated ? ' (simulated)' : `, at about ${dollars(cost)}`}.`;
  }

  sentences(judgement: Judgement): string[] {
    const { suspect, unsourced } = this;
    const unchecked = this.run.examinesAnswers ? 0 : this.count('unchecked');
    return [
      suspect > 0 && `A value looks corrupted in ${pluralize(suspect, 'answer')}. See "suspects" in the results.`,
      unsourced > 0 &&
        `A value was not found in the input in ${pluralize(unsourced, 'answer')}. See "unsourced" in the results.`,
      searchNote(this.coverage),
      ...this.nearMisses(),
      ...variantSentences(this.run.draft, judgement),
      unchecked > 0 && `${pluralize(unchecked, 'answer')} passed on validity alone, with no expected value or check.`,
      this.totals(),
      gateSentence(judgement),
    ].filter((sentence) => typeof sentence === 'string');
  }
}
