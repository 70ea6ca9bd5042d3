import { entriesOf, type Json, type JsonObject, objectFrom } from '../json/value.ts';
import { closedObject } from '../schema/rewrites.ts';

/** A small task with one right answer. Under `fit`, the adapter sends its schema in the encoding that `name` says. */
export type EncodingExample = { name: string; schema: JsonObject; fit: number; text: string; answer: JsonObject };

const [STRING, INTEGER, BOOLEAN] = [{ type: 'string' }, { type: 'integer' }, { type: 'boolean' }];
const object = (properties: JsonObject, required?: string[]): JsonObject =>
  closedObject(entriesOf(properties), required);
const each = (names: string, schema: Json): JsonObject => objectFrom(names.split(' ').map((name) => [name, schema]));

const MONTHS = 'january february march april may june july august september october november december';
const COUNTRIES = 'AT BE BG CH CY CZ DE DK EE ES FI FR GR HR HU IE IS IT LT LU LV MT NL NO PL PT RO SE SI SK';
const CONTACT = 'street city postcode country phone fax email';

export const ENCODING_EXAMPLES: EncodingExample[] = [
  {
    name: 'fold with an enum key',
    schema: object({ shop: STRING, ...each(MONTHS, object({ sold: INTEGER, returned: INTEGER })) }, ['shop']),
    fit: 14,
    text: 'The shop is called Juniper. In March it sold 40 and 3 were returned. In July it sold 55 and 1 was returned.',
    answer: { shop: 'Juniper', march: { sold: 40, returned: 3 }, july: { sold: 55, returned: 1 } },
  },
  {
    name: 'mixed fold',
    schema: object({
      ...each('make colour plate town', STRING),
      ...each('year doors seats owners', INTEGER),
      ...each('electric insured damaged', BOOLEAN),
    }),
    fit: 11,
    text: 'Make: Volvo. Colour: green. Plate: KX41. Town: Leeds. Built in 2019, with 4 doors, 5 seats and 2 owners. It is insured, not electric and not damaged.',
    answer: {
      ...{ make: 'Volvo', colour: 'green', plate: 'KX41', town: 'Leeds', year: 2019, doors: 4, seats: 5, owners: 2 },
      ...{ electric: false, insured: true, damaged: false },
    },
  },
  {
    name: 'enum in the description',
    schema: object({ city: STRING, country: { type: 'string', enum: COUNTRIES.split(' ') } }),
    fit: 5,
    text: 'The parcel goes to Porto, in Portugal.',
    answer: { city: 'Porto', country: 'PT' },
  },
  {
    name: 'JSON text for one part',
    schema: object({ order: INTEGER, lines: { type: 'array', items: object({ item: STRING, quantity: INTEGER }) } }),
    fit: 4,
    text: 'Order 17 has two lines. Item: rope, quantity: 2. Item: chalk, quantity: 12.',
    answer: {
      order: 17,
      lines: [
        { item: 'rope', quantity: 2 },
        { item: 'chalk', quantity: 12 },
      ],
    },
  },
  {
    name: 'JSON text for several fields',
    schema: object({ guest: STRING, nights: INTEGER, room: object({ floor: INTEGER, balcony: BOOLEAN }) }),
    fit: 2,
    text: 'The guest Amara stays 3 nights, in a room on floor 6 with a balcony.',
    answer: { guest: 'Amara', nights: 3, room: { floor: 6, balcony: true } },
  },
  {
    name: 'null for an absent field',
    schema: object(each('home work billing delivery', object(each(CONTACT, STRING), []))),
    fit: 40,
    text: 'The home city is Ghent. The work phone is 5550142. Nothing is known for billing or delivery.',
    answer: { home: { city: 'Ghent' }, work: { phone: '5550142' }, billing: {}, delivery: {} },
  },
];
