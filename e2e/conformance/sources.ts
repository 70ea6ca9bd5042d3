import { findSources, type Source } from '../../core/index.ts';
import { applyPatch } from '../../core/json/patch.ts';
import { toPath, valueAt } from '../../core/json/pointer.ts';
import type { Json } from '../../core/json/value.ts';
import type { DocumentRow } from '../fixtures/cases.ts';
import { type Section, tally } from './section.ts';

type Value = { id: string; value: Json | undefined; source: Source; row: DocumentRow };

const confirms = ({ match }: Source): boolean => match === 'exact' || match === 'reformatted';
const lineAt = (text: string, offset = 0): number => text.lastIndexOf('\n', offset) + 1;

function traced(row: DocumentRow, answer: Json, pointers: string[]): Value[] {
  return findSources(answer, row.text)
    .filter(({ pointer }) => pointers.includes(pointer))
    .map((source) => ({ id: row.id + source.pointer, value: valueAt(answer, toPath(source.pointer)), source, row }));
}

function spoiled(row: DocumentRow): Value[] {
  const patch = Object.entries(row.wrong).map(([pointer, value]) => ({ path: toPath(pointer), value }));
  return traced(row, applyPatch(structuredClone(row.answer), patch), Object.keys(row.wrong));
}

/**
 * The documents come with no places, so the right lines are worked out by a plain search: in a list, the line of the
 * item's one text that occurs only once; for a total, the lines that say so.
 */
function rightLines({ source, row: { answer, text } }: Value): number[] {
  const lines = (source.places ?? []).map(({ start }) => lineAt(text, start));
  const item = /^.*\/\d+(?=\/)/.exec(source.pointer)?.[0];
  if (!item) {
    const saysTotal = (line: number): boolean => /^[^\n]*\btotal/i.test(text.slice(line, line + 300));
    return source.pointer === '/total' ? lines.filter(saysTotal) : [];
  }
  const strings = JSON.stringify(valueAt(answer, toPath(item))).match(/(?<=:")[^"\\]{5,}(?=")/g) ?? [];
  const anchor = strings.find((each) => text.includes(each) && text.indexOf(each) === text.lastIndexOf(each));
  return anchor ? lines.filter((line) => line === lineAt(text, text.indexOf(anchor))) : [];
}

export const sources: Section = async (cases) => {
  const documents = cases.rows<DocumentRow>('documents');
  const stated = documents.flatMap((row) => traced(row, row.answer, row.stated));
  const repeated = stated.filter((value) => confirms(value.source) && rightLines(value).length > 0);
  const atLeast = async (share: number, ...claim: Parameters<typeof tally<Value>>) => {
    const result = await tally(...claim);
    return { ...result, least: Math.ceil(result.total * share) };
  };
  const show = ({ value }: Value): string => JSON.stringify(value).slice(0, 80);
  return [
    await atLeast(0.99, 'a stated value is located', stated, (each) => each.source.match === 'none' && show(each)),
    await atLeast(0.975, 'a stated value is confirmed', stated, (each) => !confirms(each.source) && show(each)),
    await atLeast(
      0.98,
      'a repeated value is in its right place',
      repeated,
      (each) => !rightLines(each).includes(lineAt(each.row.text, each.source.start)) && show(each),
    ),
    await atLeast(
      0.998,
      'a spoiled value is not confirmed',
      documents.flatMap(spoiled),
      (each) => confirms(each.source) && show(each),
    ),
  ];
};
