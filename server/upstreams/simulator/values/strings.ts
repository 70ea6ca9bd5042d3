import { asText } from '../../../../core/json/stringify.ts';
import { parsePattern } from '../../../../core/pattern/parse.ts';
import { textFromPattern } from './from-pattern.ts';
import { MAX_CHARACTERS, SampleTooLarge } from './limits.ts';
import { type Parts, sizeRange, valuesOf } from './parts.ts';
import { isKnownFormat, phraseFor, slug } from './phrases.ts';
import type { Topic } from './topic.ts';
import { SENTENCES } from './vocabulary.ts';

const PATTERN_TRIES = 24;

/** For formats of free length: the text around a run of filler, and the filler. */
const FRAMES = new Map<unknown, [before: string, filler: string, after: string][]>([
  [
    'email',
    [
      ['', 'm', '@example.com'],
      ['', 'm', '@ex.co'],
      ['m@', 'mail.', 'example.com'],
    ],
  ],
  [
    'hostname',
    [
      ['', 'a', '.example.com'],
      ['', 'a', ''],
      ['', 'mail.', 'example.com'],
    ],
  ],
  [
    'uri',
    [
      ['https://example.com/', 'a', ''],
      ['urn:', 'a', ''],
    ],
  ],
  ['date-time', [['2026-03-14T09:30:00.', '0', 'Z']]],
  ['time', [['09:30:00.', '0', 'Z']]],
  ['duration', [['P', '1', 'D']]],
  [
    'ipv4',
    [
      ['10.0.0.', '1', ''],
      ['203.0.113.', '1', ''],
      ['192.168.100.', '1', ''],
    ],
  ],
  [
    'ipv6',
    [
      ['::', '1', ''],
      ['2001:0db8:0000:0000:0000:0000:0000:', '1', ''],
    ],
  ],
]);

function fitLength(text: string, least: number, most: number, { random }: Topic): string {
  let fitted = text;
  const isProse = text.includes(' ') && least > 24;
  while (fitted.length < least) fitted += isProse ? ` ${random.rotate(SENTENCES)}` : random.between(0, 9);
  if (fitted.length <= most) return fitted;
  const wordEnd = fitted.lastIndexOf(' ', most);
  return fitted.slice(0, wordEnd >= Math.max(least, 1) ? wordEnd : most);
}

/** Ways to keep the look of a format while a pattern dictates its start or its end. */
function blends(phrase: string, text: string): string[] {
  const overlaid = [text + phrase.slice(text.length), phrase.slice(0, -text.length) + text];
  return [text + phrase, phrase + text, phrase.replace(/@.*/, '') + text, ...overlaid];
}

/** From the most believable to the most likely to fit. */
function* candidates(parts: Parts, topic: Topic): Generator<string> {
  const [least, most] = sizeRange(parts, 'Length');
  if (least > MAX_CHARACTERS) throw new SampleTooLarge();
  const format = valuesOf(parts, 'format').find(isKnownFormat);
  const phrase = phraseFor(topic, format);
  yield format ? phrase : fitLength(topic.serial ? `${phrase} ${topic.serial}` : phrase, least, most, topic);
  if (format === 'date-time' || format === 'time') yield* ['.000Z', '+00:00'].map((end) => phrase.replace('Z', end));
  yield* valuesOf(parts, 'examples')
    .flat()
    .filter((example) => typeof example === 'string');
  for (const [before, filler, after] of FRAMES.get(format) ?? []) {
    const missing = least - before.length - after.length;
    yield before + filler.repeat(Math.max(Math.ceil(missing / filler.length), 1)) + after;
  }
  const patterns = valuesOf(parts, 'pattern')
    .map((source) => parsePattern(asText(source)))
    .filter((parsed) => 'tree' in parsed);
  if (patterns.length === 0) return;
  for (const joint of ['-', '_', '']) {
    const plain = fitLength(slug(phrase, joint), least, most, topic);
    yield* [plain, plain.toUpperCase()];
  }
  // Long texts get fewer tries, so that the work stays bounded.
  for (let tries = 0, written = 0; tries < PATTERN_TRIES && written < MAX_CHARACTERS; tries++) {
    const extraTurns = tries % 2 === 0 ? 4 : 2 * least + 8;
    const maxLength = Math.min(most, least + (tries % 2 === 0 ? 40 : tries));
    const text = textFromPattern(
      topic.random.pick(patterns),
      { maxLength, extraTurns, mixed: tries > 3 },
      topic.random,
    );
    written += text.length;
    yield text;
    // A pattern without anchors leaves room around its match.
    if (text.length < least) yield* [text.padEnd(least, 'x'), text.padStart(least, 'x')];
    if (format) yield* blends(phrase, text);
  }
}

export function sampleString(parts: Parts, topic: Topic, fits: (value: string) => boolean): string {
  let first: string | undefined;
  for (const text of candidates(parts, topic)) {
    if (fits(text)) return text;
    first ??= text;
  }
  return first ?? '';
}
