import type { AST } from '@eslint-community/regexpp';
import { boundaryTest, characterAt, characterTest, hasFlag, OVER_BUDGET, stepOver } from './atoms.ts';

type Repeat = { type: 'Repeat'; quantifier: AST.Quantifier; count: number; from: number };
type Close = { type: 'Close'; group: AST.CapturingGroup; from: number };
type Task = AST.Element | AST.Alternative | Repeat | Close;

/** Linked lists, so that a saved thread shares them instead of copying. */
type Todo = { task: Task; rest: Todo } | undefined;
type Captures = { group: AST.CapturingGroup; text: string; earlier: Captures } | undefined;
type Thread = { at: number; todo: Todo; captures: Captures };

/** JavaScript's own matching order, on a stack of its own and with a limit on steps. */
export class Backtracker {
  private steps: number;

  constructor(
    private readonly text: string,
    private readonly unicode: boolean,
  ) {
    this.steps = Math.min(200_000 + 20 * text.length, 8_000_000);
  }

  search({ alternatives }: AST.Pattern, anchored: boolean): boolean {
    for (let at = 0; !this.match(alternatives, at, undefined, false); ) {
      const code = characterAt(this.text, at, false, this.unicode);
      if (code < 0 || anchored) return false;
      at = stepOver(code, at, false);
    }
    return true;
  }

  private spend(steps: number): void {
    this.steps -= steps;
    if (this.steps < 0) throw OVER_BUDGET;
  }

  private match(
    alternatives: AST.Alternative[],
    at: number,
    captures: Captures,
    backward: boolean,
  ): Thread | undefined {
    const saved: Thread[] = [];
    this.branch(alternatives, { at, todo: undefined, captures }, saved);
    let thread = saved.pop();
    while (thread?.todo) {
      const { task, rest } = thread.todo;
      thread.todo = rest;
      this.spend(1);
      if (!this.perform(task, thread, saved, backward)) thread = saved.pop();
    }
    return thread;
  }

  private branch(alternatives: AST.Alternative[], { at, todo, captures }: Thread, saved: Thread[]): void {
    this.spend(alternatives.length);
    for (const task of alternatives.toReversed()) saved.push({ at, todo: { task, rest: todo }, captures });
  }

  /** False ends the thread: it failed, or has saved the threads that carry on for it. */
  private perform(task: Task, thread: Thread, saved: Thread[], backward: boolean): boolean {
    const { at } = thread;
    switch (task.type) {
      case 'Alternative':
        this.spend(task.elements.length);
        for (const element of backward ? task.elements : task.elements.toReversed()) {
          thread.todo = { task: element, rest: thread.todo };
        }
        return true;
      case 'Group':
      case 'CapturingGroup':
        if (task.type === 'CapturingGroup' && task.references.length > 0) {
          thread.todo = { task: { type: 'Close', group: task, from: at }, rest: thread.todo };
        }
        this.branch(task.alternatives, thread, saved);
        return false;
      case 'Close':
        thread.captures = { group: task.group, text: this.text.substring(task.from, at), earlier: thread.captures };
        return true;
      case 'Quantifier':
        return this.repeat(task, 0, thread, saved);
      case 'Repeat':
        if (at === task.from && task.count > task.quantifier.min) return false;
        return this.repeat(task.quantifier, task.count, thread, saved);
      case 'Backreference':
        return this.backreference(task, thread, backward);
      case 'Assertion': {
        if (!('alternatives' in task)) return boundaryTest(task)(this.text, at);
        const found = this.match(task.alternatives, at, thread.captures, task.kind === 'lookbehind');
        if (found) thread.captures = found.captures;
        return !found === task.negate;
      }
      default: {
        const code = characterAt(this.text, at, backward, this.unicode);
        thread.at = stepOver(code, at, backward);
        return code >= 0 && characterTest(task, this.unicode)(code);
      }
    }
  }

  private repeat(quantifier: AST.Quantifier, count: number, thread: Thread, saved: Thread[]): boolean {
    if (count >= quantifier.max) return true;
    const { at } = thread;
    let { captures } = thread;
    // Each turn forgets what the last one captured. Those captures are the newest.
    while (captures && captures.group.start >= quantifier.start && captures.group.end <= quantifier.end) {
      captures = captures.earlier;
    }
    const rest: Todo = { task: { type: 'Repeat', quantifier, count: count + 1, from: at }, rest: thread.todo };
    const again: Thread = { at, todo: { task: quantifier.element, rest }, captures };
    if (count < quantifier.min) saved.push(again);
    else if (quantifier.greedy) saved.push(thread, again);
    else saved.push(again, thread);
    return false;
  }

  private backreference(node: AST.Backreference, thread: Thread, backward: boolean): boolean {
    let capture = thread.captures;
    for (; capture && !capture.group.references.includes(node); capture = capture.earlier) this.spend(1);
    const wanted = capture?.text ?? '';
    const from = thread.at;
    thread.at += backward ? -wanted.length : wanted.length;
    if (thread.at < 0 || thread.at > this.text.length) return false;
    this.spend(wanted.length >> 4);
    const found = this.text.substring(from, thread.at);
    return found === wanted || (hasFlag(node, 'ignoreCase') && found.toLowerCase() === wanted.toLowerCase());
  }
}
