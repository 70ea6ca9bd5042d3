import type { Check } from '../draft/draft.ts';
import { inWords } from '../schema/described.ts';
import { type Choice, pathText } from './choices.ts';

/** A field to choose. `usual` finds it by name. */
type Slot = {
  label: string;
  fits: (choice: Choice, first?: Choice) => boolean;
  usual?: RegExp;
  isOptional?: boolean;
};
/** The required slots come first. */
export type Template = { title: string; slots: Slot[]; write: (...fields: Choice[]) => Check };
export type Chosen = (Choice | undefined)[];

const single = (kind: Choice['kind']) => (choice: Choice) => choice.kind === kind && !choice.list;
const listedNumber = ({ kind, list }: Choice): boolean => kind === 'number' && list !== undefined;
const besideFirst = (kind: Choice['kind']) => (choice: Choice, first?: Choice) =>
  choice.kind === kind && String(choice.list && pathText(choice.list)) === String(first?.list && pathText(first.list));

const own = ({ path }: Choice): string => pathText(path);
const whole = ({ list = [], path }: Choice): string => pathText([...list, ...path]);
const words = ({ list = [], path }: Choice): string => inWords([...list, ...path].at(-1) ?? 'the answer');
const lower = (choice: Choice): string => words(choice).replace(/^.(?![A-Z])/, (first) => first.toLowerCase());
const orZero = (sign: string, choice?: Choice): string => (choice ? ` ${sign} (${own(choice)} ?: 0)` : '');
const whereGiven = (...fields: Choice[]): string =>
  fields.map((field) => (field.isNullable ? `${own(field)} != null and ` : '')).join('');
/** No item of the field's list, or else the answer itself, is as `wrong` describes. */
const never = ({ list = [] }: Choice, wrong: string): string => `$count(${pathText(list)}[${wrong}]) = 0`;

const TOTAL = /^(?:grand|invoice|order)?total(?:amount|due|gross)?$|^amountdue$/;
const SUBTOTAL = /^(?:subtotal|net(?:total|amount)?|totalnet)$/;
const AMOUNT = /^(?:line|item|net)?(?:amount|total)$|^totalprice$|^subtotal$/;
const EXTRAS: Slot[] = [
  { label: 'Plus', fits: single('number'), usual: /^(?:total|sales)?(?:tax|vat|gst)(?:amount|total)?$/ },
  { label: 'Also plus', fits: single('number'), usual: /^(?:shipping|freight|delivery|tip)(?:cost|fee|amount)?$/ },
  { label: 'Minus', fits: single('number'), usual: /^discount(?:amount|total)?$/ },
].map((slot) => ({ ...slot, isOptional: true }));

/** Under half a cent, since in floating point a difference of one cent may be just under 0.01. */
const equalsTotal = (start: string, total: Choice, [plus, more, minus]: Chosen): string =>
  `$abs(${start}${orZero('+', plus)}${orZero('+', more)}${orZero('-', minus)} - ${own(total)}) < 0.005`;

export const TEMPLATES: Template[] = [
  {
    title: 'Lines add up',
    slots: [
      { label: 'Sum of', fits: listedNumber, usual: AMOUNT },
      { label: 'Equals', fits: single('number'), usual: TOTAL },
      ...EXTRAS,
    ],
    write: (amount, total, ...extras) => ({
      name: `${words({ ...amount, path: [] })} add up to ${lower(total)}`.replace('The answer', 'Items'),
      expression: equalsTotal(`$sum([${whole(amount)}])`, total, extras),
    }),
  },
  {
    title: 'Amounts add up',
    slots: [
      { label: 'Amount', fits: single('number'), usual: SUBTOTAL },
      { label: 'Equals', fits: single('number'), usual: TOTAL },
      ...EXTRAS,
    ],
    write: (amount, total, ...extras) => ({
      name: `${words(amount)} adds up to ${lower(total)}`,
      expression: equalsTotal(own(amount), total, extras),
    }),
  },
  {
    title: 'Quantity times price',
    slots: [
      { label: 'Quantity', fits: ({ kind }) => kind === 'number', usual: /^(?:quantity|qty|units|hours)$/ },
      { label: 'Times', fits: besideFirst('number'), usual: /^(?:unit)?(?:price|cost|rate)$/ },
      { label: 'Equals', fits: besideFirst('number'), usual: AMOUNT },
    ],
    write: (quantity, price, amount) => ({
      name: `${words(quantity)} times ${lower(price)} is ${lower(amount)}`,
      // A product that is rounded to cents may be off by half a cent.
      expression: never(
        quantity,
        `${whereGiven(quantity, price, amount)}$abs(${own(quantity)} * ${own(price)} - ${own(amount)}) > 0.0051`,
      ),
    }),
  },
  {
    title: 'One date is not after another',
    slots: [
      {
        label: 'Earlier date',
        fits: ({ kind }) => kind === 'date',
        usual: /^(?:issue|invoicedate|start|checkin|date$)/,
      },
      { label: 'Later date', fits: besideFirst('date'), usual: /^(?:due|end|checkout|expir)/ },
    ],
    write: (earlier, later) => ({
      name: `${words(earlier)} is not after ${lower(later)}`,
      expression: never(earlier, `${whereGiven(earlier, later)}$toMillis(${own(earlier)}) > $toMillis(${own(later)})`),
    }),
  },
  {
    title: 'One number is not above another',
    slots: [
      { label: 'Smaller', fits: ({ kind }) => kind === 'number' },
      { label: 'Larger', fits: besideFirst('number') },
    ],
    write: (smaller, larger) => ({
      name: `${words(smaller)} is not above ${lower(larger)}`,
      expression: never(smaller, `${whereGiven(smaller, larger)}${own(smaller)} > ${own(larger)}`),
    }),
  },
  {
    title: 'Not negative',
    slots: [{ label: 'Field', fits: ({ kind }) => kind === 'number' }],
    write: (field) => ({
      name: `${words(field)} is not negative`,
      expression: never(field, `${whereGiven(field)}${own(field)} < 0`),
    }),
  },
  {
    title: 'Not empty',
    slots: [{ label: 'Field', fits: () => true }],
    write(field) {
      const value = own(field);
      const isFilled = {
        list: `$type(${value}) = "array" and $count(${value}) > 0`,
        number: `$type(${value}) = "number"`,
        text: `$type(${value}) = "string" and $trim(${value}) != ""`,
      }[field.kind === 'date' ? 'text' : field.kind];
      return {
        name: `${words(field)} is not empty`,
        expression: field.list ? never(field, `$not(${isFilled})`) : isFilled,
      };
    },
  },
  {
    title: 'No duplicates',
    slots: [{ label: 'Field', fits: ({ list, kind }) => list !== undefined && kind !== 'list' }],
    write(field) {
      const values = `[${whole(field)}${field.isNullable ? '[$ != null]' : ''}]`;
      return { name: `No duplicate ${lower(field)}`, expression: `$count($distinct(${values})) = $count(${values})` };
    },
  },
];

const isNamed = ({ path }: Choice, usual?: RegExp): boolean =>
  usual?.test((path.at(-1) ?? '').toLowerCase().replace(/[\s_-]/g, '')) ?? false;

/** What a slot can hold, given the earlier slots. */
export const optionsFor = ({ slots }: Template, index: number, chosen: Chosen, choices: Choice[]): Choice[] =>
  choices.filter((choice) => slots[index]?.fits(choice, chosen[0]) && !chosen.slice(0, index).includes(choice));

/** Fills each slot with what the user picked, by label, if that still fits, and else with its likeliest field. */
export function choose(template: Template, choices: Choice[], picked: (string | undefined)[] = []): Chosen {
  const chosen: Chosen = [];
  for (const [index, { usual, isOptional }] of template.slots.entries()) {
    const options = optionsFor(template, index, chosen, choices);
    const likeliest = options.find((choice) => isNamed(choice, usual)) ?? (isOptional ? undefined : options[0]);
    chosen.push(picked[index] === '' ? undefined : (options.find(({ label }) => label === picked[index]) ?? likeliest));
  }
  return chosen;
}

/** Undefined while a required field is missing. */
export const checkFrom = ({ slots, write }: Template, chosen: Chosen): Check | undefined =>
  slots.every(({ isOptional }, index) => isOptional || chosen[index]) ? write(...(chosen as Choice[])) : undefined;

/** Whether the schema has the fields that a template needs. */
export const isAvailable = (template: Template, choices: Choice[]): boolean =>
  choices.some(
    (first) => template.slots[0]?.fits(first) && checkFrom(template, choose(template, choices, [first.label])),
  );

/** The checks whose fields the schema has under their usual names. */
export function suggestedChecks(choices: Choice[]): Check[] {
  return TEMPLATES.flatMap((template) => {
    const chosen = choose(template, choices);
    const isUsual = chosen.every((choice, index) => !choice || isNamed(choice, template.slots[index]?.usual));
    return (isUsual && checkFrom(template, chosen)) || [];
  });
}
