import { numbersOf, type Parts } from './parts.ts';
import { lexicon, lookUp, type Topic } from './topic.ts';

type Usual = [low: number, high: number, decimals: number];

const USUAL = lexicon<Usual>({
  'price cost amount fee subtotal total balance': [8, 240, 2],
  'tax discount tip shipping': [2, 18, 2],
  'salary revenue budget income population': [48_000, 160_000, 0],
  'quantity qty count serving guest passenger seat page priority level rank step attempt version': [1, 5, 0],
  'rating star': [3, 5, 1],
  'confidence probability score ratio relevance similarity likelihood': [0.72, 0.98, 2],
  'percent percentage progress humidity': [35, 95, 0],
  age: [24, 61, 0],
  year: [2018, 2026, 0],
  'month hour experience': [2, 12, 0],
  'day minute duration second time timeout': [5, 28, 0],
  'temperature temp': [12, 27, 1],
  'latitude lat': [30, 52, 4],
  'longitude lon lng': [-122, -71, 4],
  'weight height width length distance size': [12, 180, 1],
  'id number': [1000, 9999, 0],
  port: [8000, 8090, 0],
  'timestamp epoch': [1_767_225_600, 1_790_000_000, 0],
});

const tidy = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(15))) + 0;

function usualRange(topic: Topic, integer: boolean, least: number, most: number): Usual {
  let [low, high, decimals] = lookUp(USUAL, topic.name, topic.prose) ?? [2, 48, 1];
  if (high < 1 && (integer || (most > 1 && most < Infinity))) {
    // A score on a scale of its own.
    const scale = most < Infinity ? most : 100;
    [low, high, decimals] = [low * scale, high * scale, 1];
  }
  high += 10 * topic.serial;
  if (low < most && high > least) return [Math.max(low, least), Math.min(high, most), decimals];
  return least >= high ? [least, Math.min(most, least + 40), decimals] : [Math.max(least, most - 40), most, decimals];
}

export function sampleNumber(parts: Parts, integer: boolean, topic: Topic, fits: (value: number) => boolean): number {
  const least = Math.max(...numbersOf(parts, 'minimum'), ...numbersOf(parts, 'exclusiveMinimum'));
  const most = Math.min(...numbersOf(parts, 'maximum'), ...numbersOf(parts, 'exclusiveMaximum'));
  const [low, high, decimals] = usualRange(topic, integer, least, most);
  const step = Math.max(...numbersOf(parts, 'multipleOf'), integer ? 1 : 0) || 10 ** -(high - low <= 1 ? 2 : decimals);
  const start = topic.random.between(Math.ceil(low / step), Math.floor(high / step));
  // Neighbours get round an exclusive bound, a `not`, or a second divisor.
  const nearby = Array.from({ length: 24 }, (_, turn) => tidy((start + (turn % 2 ? -(turn + 1) : turn) / 2) * step));
  const options = [...nearby, (low + high) / 2, low, high, 0].filter(Number.isFinite);
  return options.find((value) => (!integer || Number.isInteger(value)) && fits(value)) ?? (options[0] as number);
}
