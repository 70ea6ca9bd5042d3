import { newDraft, newMessage } from '../draft/draft.ts';
import { pretty } from '../json/stringify.ts';
import { object, string } from '../rules/testing.ts';
import { Scorer } from './scorer.ts';

export const ORDER = object({
  code: string,
  size: { enum: ['Small', 'Large'] },
  paid: { type: 'boolean' },
  due: { ...string, format: 'date' },
  note: { type: ['string', 'null'] },
  lines: { type: 'array', items: object({ unit_price: { type: 'number' }, count: { type: 'integer' } }) },
});

export const draftWith = (columns, rows, more = {}) =>
  newDraft({
    output: { enabled: true, schema: pretty(ORDER) },
    messages: [newMessage('user', 'Read {{order_id}}: {{ text }}')],
    cases: columns && { columns, rows, files: [], selected: 0 },
    ...more,
  });

export const resultWith = (json, more = {}) => ({
  row: 0,
  variant: 0,
  repeat: 0,
  kind: 'ok',
  title: 'Valid',
  stopReason: 'end_turn',
  json,
  ms: 1,
  cost: 0,
  simulated: false,
  ...more,
});

export const lineFor = (draft, json, more) => new Scorer(draft).lineOf(resultWith(json, more));
