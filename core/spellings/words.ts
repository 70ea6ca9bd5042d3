/** Numbers and months in words. */

const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

/** In English, for a whole number below a thousand. */
export function numberInWords(number: number): string | undefined {
  if (!Number.isInteger(number) || number < 0 || number >= 1000) return undefined;
  if (number < 20) return SMALL[number];
  const [head, rest] =
    number < 100
      ? [TENS[Math.floor(number / 10) - 2], number % 10]
      : [`${SMALL[Math.floor(number / 100)]} hundred`, number % 100];
  return rest === 0 ? head : `${head} ${numberInWords(rest)}`;
}

const IRREGULAR: Record<string, string> = {
  one: 'first',
  two: 'second',
  three: 'third',
  five: 'fifth',
  eight: 'eighth',
  nine: 'ninth',
  twelve: 'twelfth',
};

/** From `first` to `thirty first`. */
export const DAYS_IN_WORDS = Array.from({ length: 31 }, (_, index) =>
  (numberInWords(index + 1) as string).replace(/\w+$/, (last) => IRREGULAR[last] ?? `${last.replace(/y$/, 'ie')}th`),
);

const LANGUAGES = 'en de de-AT fr es it pt nl sv da nb fi pl cs ro hu el tr ru uk'.split(' ');
const plain = (word: string): string =>
  word
    .normalize('NFD')
    .replace(/[\p{M}.]/gu, '')
    .toLowerCase();

export const monthName = (month: number, language = 'en'): string =>
  new Date(Date.UTC(2001, month - 1)).toLocaleDateString(language, { month: 'long', timeZone: 'UTC' });

/** As they stand beside a day, which in some languages is another form than they have alone. */
function monthsOf(language: string): [name: string, month: number][] {
  return (['long', 'short'] as const).flatMap((month) => {
    const format = new Intl.DateTimeFormat(language, { day: 'numeric', month, timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, index): [string, number] => {
      const name = format.formatToParts(Date.UTC(2001, index)).find(({ type }) => type === 'month');
      return [plain(name?.value ?? ''), index + 1];
    });
  });
}

const ENGLISH = 'january february march april may june july august september october november december'.split(' ');
let otherMonths: Map<string, number> | undefined;

/** From 1, or 0 for a word that is no month. Loading the other languages takes a while, so English is tried first. */
export function monthOf(word: string): number {
  if (word.length < 3) return 0;
  const lower = word.toLowerCase();
  const english = ENGLISH.findIndex((name) => name.startsWith(lower)) + 1;
  if (english) return english;
  otherMonths ??= new Map([...LANGUAGES.toReversed().flatMap(monthsOf), ['mrz', 3], ['maerz', 3]]);
  return otherMonths.get(plain(word)) ?? 0;
}
