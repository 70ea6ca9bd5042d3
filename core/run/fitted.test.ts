import { expect, test } from 'vitest';
import { adaptAll } from '../adapt/adapt.ts';
import { adapterOf } from '../adapt/adapter.ts';
import { DEFAULT_MODEL } from '../api/models.ts';
import { largeReport } from '../draft/testing.ts';
import { toPath, valueAt } from '../json/pointer.ts';
import { correction } from '../wording.ts';
import { placeAsWritten } from './as-written.ts';
import { fittedReader, inOwnShapeSoFar } from './fitted.ts';

const { schema, answer } = largeReport();
function fitted(limit) {
  const [adaptation] = adaptAll([{ schema, use: 'output' }], DEFAULT_MODEL, 3, limit);
  const { encode } = adapterOf(adaptation);
  const told = (written) => correction(fittedReader(adaptation)(written).violations);
  return { adaptation, encode, told };
}
const LIMITS = [120, 72, 30, 8];

test.each(LIMITS)('under %d, an answer is in the order of the user’s schema', (limit) => {
  const { adaptation, encode } = fitted(limit);
  const { value, violations } = fittedReader(adaptation)(encode(answer));
  expect(violations).toEqual([]);
  expect(JSON.stringify(value)).toBe(JSON.stringify(answer));
});

test.each(LIMITS)('under %d, each value is found where it was written', (limit) => {
  const { adaptation, encode } = fitted(limit);
  for (const pointer of ['/metric_7', '/section_2/rows_2/0/amount', '/section_7/source_7/page']) {
    const planted = structuredClone(answer);
    const path = toPath(pointer);
    valueAt(planted, path.slice(0, -1))[path.at(-1)] = 987654;
    const written = encode(planted);
    const place = placeAsWritten(adaptation.plan, written, path);
    expect(valueAt(written, place.path)).toEqual(place.within === 'text' ? expect.stringContaining('987654') : 987654);
  }
});

test.each(LIMITS)('under %d, an answer that is arriving has only the user’s own keys', (limit) => {
  const { adaptation, encode } = fitted(limit);
  const json = JSON.stringify(encode(answer));
  for (let end = 1; end < json.length; end += 7) {
    const shown = JSON.parse(inOwnShapeSoFar(adaptation, json.slice(0, end)) || '{}');
    expect(Object.keys(shown).filter((key) => !(key in answer))).toEqual([]);
  }
  expect(JSON.parse(inOwnShapeSoFar(adaptation, json))).toEqual(answer);
});

test('a correction names the list or the text that the model wrote', () => {
  const { encode, told } = fitted(72);
  const { metric_3: _, ...lacking } = answer;
  expect(told(encode(lacking))).toMatch(/metric_3.* Give it as an entry with that key in the list at `\w+_fields`/);
  expect(told(encode({ ...answer, metric_3: -1 }))).toMatch(/At `metric_3`.* wrote it at `\w+_fields\[\d+\].value`/);
  const tight = fitted(8);
  expect(tight.told(tight.encode({ ...answer, section_1: {} }))).toMatch(/heading.* Give it in the JSON text at `\w+`/);
});

test('a group that cannot be read is the one thing to correct', () => {
  const { encode, told } = fitted(72);
  const written = encode(answer);
  const list = Object.values(written).find((each) => Array.isArray(each) && each.length >= 40);
  list.push(list[0]);
  expect(told(written).split('\n').slice(1, -1)).toEqual([expect.stringMatching(/_fields`: The key .* given twice/)]);
});
