import { findSources } from './library.ts';
import { interleave, type Section, timed } from './measure.ts';

const WORDS = /[\p{L}\p{N}]+/gu;
const PROSE = 'The goods remain the property of the seller until the buyer has paid for them in full, as agreed. ';

/** A price list with 25 values and about 3,000 characters on every three pages. One value in 20 is wrong. */
function priceList(pages: number): { answer: unknown; text: string } {
  const rows = Array.from({ length: Math.round((pages * 5) / 3) }, (_, index) => ({
    code: `A-${20_000 + index * 7}`,
    name: `Steel bracket ${index.toString(36)} zinc`,
    quantity: (index % 9) + 1,
    price: ((index * 7919) % 100_000) / 100,
    shipped: new Date(Date.UTC(2026, 0, (index % 300) + 1)).toJSON().slice(0, 10),
  }));
  const text = rows
    .map(({ code, name, quantity, price, shipped }) => {
      const day = new Date(shipped).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
      return `${code}  ${name}  ${quantity}  ${price.toFixed(2)}  ${day}\n${PROSE.repeat(18)}\n`;
    })
    .join('');
  return { answer: rows.map((row, index) => (index % 4 ? row : { ...row, name: `${row.name}x` })), text };
}

export const sources: Section = async (cases) => {
  const documents = cases.rows<{ answer: unknown; text: string }>('documents');
  const [small, large] = [priceList(60), priceList(600)];
  const find = (...all: (typeof small)[]) => timed(() => all.map(({ answer, text }) => findSources(answer, text)));
  const split = (...all: (typeof small)[]) => timed(() => all.map(({ text }) => text.match(WORDS)?.length));
  const [ours, peer] = await interleave(9, find(...documents), split(...documents));
  const [few, many, manySplit] = await interleave(9, find(small), find(large), split(large));
  const name = 'splitting into words';
  return [
    {
      work: `findSources on ${documents.length} real documents`,
      ours,
      peer: { name, time: peer },
      target: 'at most 5 times as long',
      isMet: ours <= 5 * peer,
    },
    {
      work: 'findSources on 600 pages and 5,000 values',
      ours: many,
      peer: { name, time: manySplit },
      target: 'at most 5 times as long',
      isMet: many <= 5 * manySplit,
    },
    {
      work: 'findSources, 600 pages against 60',
      ours: many / few,
      unit: 'x',
      target: 'linear: at most 13x',
      isMet: many <= 13 * few,
    },
  ];
};
