import { describePointer, toPath } from '../../../core/json/pointer.ts';
import { nearestNode } from '../../../core/json/tree.ts';
import type { InputPart } from '../../../core/sources/input.ts';
import type { Place, Trace, TracedValue } from '../../../core/sources/trace.ts';
import { treeOf } from '../../state/answer-tree.ts';
import type { TracedAnswer } from './tracer.ts';

/** A traced value as the views need it. `text` is the value as the answer has it. */
export type ShownValue = TracedValue & {
  id: string;
  answer: number;
  offset: number;
  tool?: string;
  text: string;
  isNumber: boolean;
};

/** Views know a value by its answer and its offset in that answer's JSON. */
export const valueId = (answer: number, offset: number): string => `${answer}:${offset}`;

export function shownValues(trace: Trace | undefined, answers: TracedAnswer[] = []): Map<string, ShownValue> {
  const values = new Map<string, ShownValue>();
  if (!trace) return values;
  answers.forEach(({ json, tool }, index) => {
    const root = treeOf(json);
    if (!root) return;
    for (const traced of trace.answers[index] ?? []) {
      const { value, start, end, children } = nearestNode(root, toPath(traced.pointer));
      const id = valueId(index, start);
      const isNumber = typeof value !== 'string';
      if (!children)
        values.set(id, {
          ...traced,
          id,
          answer: index,
          offset: start,
          tool,
          isNumber,
          text: isNumber ? json.slice(start, end) : value,
        });
    }
  });
  return values;
}

export const isUnsourced = ({ status }: Pick<TracedValue, 'status'>): boolean =>
  status === 'missing' || status === 'close';

/** A value that is no quotation, or is switched off, may still happen to occur. That is not shown. */
export const placesOf = ({ status, places }: TracedValue): Place[] =>
  status === 'found' || status === 'close' ? places : [];

export const nameOf = ({ tool, pointer }: ShownValue): string =>
  [tool, describePointer(pointer)].filter(Boolean).join('.') || 'The value';

const ROLES = { system: 'system prompt', user: 'prompt', tool: 'tool result' };

/** The file is named only where there are several. */
export function placeLabel({ part, page = 0 }: Place, parts: InputPart[]): string {
  const found = parts[part];
  if (found?.kind === 'text') return ROLES[found.role];
  const isOneOfSeveral = found?.kind === 'file' && parts.filter(({ kind }) => kind === 'file').length > 1;
  return `page ${page + 1}${isOneOfSeveral ? ` of ${found.file.name}` : ''}`;
}
