import type { CaseResult } from '../../core/cases/batch.ts';
import { Scorer } from '../../core/cases/scorer.ts';
import { type Draft, newDraft } from '../../core/draft/draft.ts';
import { interleave, type Row, timed } from './measure.ts';

const ITEMS = 1000;
const WORDS = ['steel', 'bolt', 'washer', 'copper', 'hinge', 'bracket', 'valve', 'rubber', 'seal', 'clamp'];

type Item = { product: string; count: number; amount: number };

const lines = Array.from(
  { length: ITEMS },
  (_, index): Item => ({
    product: [...String(index).padStart(3, '0')].map((digit) => WORDS[Number(digit)]).join(' '),
    count: index % 7,
    amount: 10 + ((index * 37) % 900),
  }),
);

/** In none of these is any item equal to its expected one, so all go through the assignment. */
const CHANGES: [name: string, match: Draft['match'], change: (item: Item) => Item][] = [
  ['all wrong', {}, (item) => ({ ...item, amount: -1 })],
  [
    'similar and within',
    { 'lines[].product': 'similar', 'lines[].amount': { within: 0.5 } },
    (item) => ({ ...item, product: `${item.product}s`, amount: item.amount + 0.5 }),
  ],
];

export async function pairing(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, match, change] of CHANGES) {
    const draft = newDraft({
      output: { enabled: true, schema: '{}' },
      cases: { columns: ['expected.lines'], rows: [[JSON.stringify(lines)]], files: [], selected: 0 },
      match: { lines: 'any-order', ...match },
    });
    const json = JSON.stringify({ lines: lines.map((_, index) => change(lines[(index * 387) % ITEMS] as Item)) });
    const result: CaseResult = {
      row: 0,
      variant: 0,
      repeat: 0,
      kind: 'ok',
      title: '',
      json,
      ms: 0,
      cost: 0,
      simulated: false,
    };
    const [ours] = await interleave(
      3,
      timed(() => new Scorer(draft).lineOf(result)),
    );
    rows.push({ work: `Pairing 1,000 items, ${name}`, ours, target: 'under 1 s', isMet: ours < 1000 });
  }
  return rows;
}
