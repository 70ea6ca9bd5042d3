import { type Draft, newDraft, newId, newMessage, type Tool } from '../draft/draft.ts';
import type { Json } from '../json/value.ts';
import { list, object, oneOf, output, text, written } from './schemas.ts';

export type Example = { id: string; title: string; about: string; parts: () => Partial<Draft> };

/** The full example loads on demand, from `invoices/`. */
export const FULL_EXAMPLE_TITLE = 'Supplier invoices';

const tool = (name: string, description: string, schema: Json): Tool => ({
  id: newId(),
  name,
  description,
  strict: true,
  schema: written(schema),
});
const asks = (prompt: string): Draft['messages'] => [newMessage('user', prompt)];

const weather = (): Tool =>
  tool(
    'get_weather',
    'Look up the weather at a place right now',
    object({ location: text('A city and its state or country'), unit: oneOf('celsius', 'fahrenheit') }, ['location']),
  );

export const EXAMPLES: Example[] = [
  {
    id: 'contact',
    title: 'Contact extraction',
    about: 'JSON output: four fields from an email',
    parts: () => ({
      output: output(
        object({ name: text(), email: text(), plan_interest: text(), demo_requested: { type: 'boolean' } }),
      ),
      messages: asks(
        'Pull the contact details out of this email:\n\nHello, I’m Priya Raman (priya@example.com). We are looking at your Enterprise plan and would like a demo on Thursday afternoon.',
      ),
    }),
  },
  {
    id: 'weather',
    title: 'Weather tool',
    about: 'A strict tool, get_weather',
    parts: () => ({
      output: { ...newDraft().output, enabled: false },
      tools: [weather()],
      messages: asks('Do I need a coat in San Francisco right now?'),
    }),
  },
  {
    id: 'triage',
    title: 'Ticket triage',
    about: 'Classification, with a table of cases',
    parts: () => ({
      system: 'You sort support tickets for an online shop.',
      output: output(
        object({
          category: oneOf('billing', 'delivery', 'account', 'product', 'other'),
          priority: oneOf('low', 'normal', 'high', 'urgent'),
          sentiment: oneOf('positive', 'neutral', 'negative'),
          order_id: { type: ['string', 'null'], title: 'Order number', description: 'Null if the ticket names none' },
          summary: text('One sentence'),
        }),
      ),
      messages: asks('Sort this ticket:\n\n{{ticket}}'),
      cases: {
        columns: ['ticket', 'expected.category', 'expected.order_id'],
        rows: [
          [
            'I was charged twice for order A-20417 and nobody has answered my two emails. Please refund the second payment today.',
            'billing',
            'A-20417',
          ],
          ['Order A-20533 has said “out for delivery” for three days.', 'delivery', 'A-20533'],
          ['The password reset email never arrives.', 'account', 'null'],
          ['The lamp from A-19902 flickers when it is dimmed. Lovely design otherwise!', 'product', 'A-19902'],
          ['Could you put our VAT number on future invoices?', 'billing', 'null'],
          ['Are you hiring in the warehouse?', 'other', ''],
        ],
        files: [],
        selected: 0,
      },
    }),
  },
  {
    id: 'invoice',
    title: 'Invoice',
    about: 'Nested objects and a list of lines',
    parts: () => ({
      output: output(
        object({
          invoice_number: text(),
          issued: text(undefined, { title: 'Date of issue', format: 'date' }),
          supplier: object({ company: text(), city: text() }),
          lines: list(object({ product: text(), quantity: { type: 'integer' }, unit_price: { type: 'number' } }), {
            title: 'Line items',
            minItems: 1,
          }),
          currency: oneOf('EUR', 'GBP', 'USD'),
          total: { type: 'number' },
        }),
      ),
      messages: asks(
        'Read this invoice.\n\nHarbour Office Supply, Rotterdam\nInvoice 2026-0981, 14 December 2026\n\n4 × desk lamp at €38.50\n2 × monitor arm at €89.00\n10 × notebook at €3.20\n\nTotal due: €364.00',
      ),
    }),
  },
  {
    id: 'trip',
    title: 'Trip planner',
    about: 'Strict tools and JSON output together',
    parts: () => ({
      tools: [
        weather(),
        tool(
          'find_trains',
          'Find trains between two cities on a day',
          object({ from_city: text(), to_city: text(), date: text(undefined, { format: 'date' }) }),
        ),
      ],
      output: output(
        object({
          destination_city: text(),
          departure: text(undefined, { format: 'date-time' }),
          bring_umbrella: { type: 'boolean' },
          summary: text('The plan in one or two sentences'),
        }),
      ),
      messages: asks('Plan a day trip from Lyon to Geneva on 12 March 2027. Check the trains and the weather first.'),
    }),
  },
  {
    id: 'reviews',
    title: 'Review summary',
    about: 'Lists within lists',
    parts: () => ({
      output: output(
        object({
          product: text(),
          rating: { type: 'integer', title: 'Stars', enum: [1, 2, 3, 4, 5] },
          topics: list(
            object({
              topic: text(),
              sentiment: oneOf('positive', 'mixed', 'negative'),
              quotes: list(object({ author: text(), comment: text() })),
            }),
          ),
        }),
      ),
      messages: asks(
        'Group these reviews of the Aero kettle by topic.\n\nSam: Boils fast, but the lid rattles.\nNoor: Fastest kettle I have owned.\nLee: The lid broke in a month.',
      ),
    }),
  },
  {
    id: 'recipe',
    title: 'Recipe, with Adapt',
    about: 'Bounds, a map and a tuple, which the API rejects as written',
    parts: () => ({
      adapt: true,
      output: output({
        type: 'object',
        properties: {
          title: text(undefined, { maxLength: 60 }),
          servings: { type: 'integer', minimum: 1, maximum: 12 },
          grams: {
            title: 'Ingredients, in grams',
            type: 'object',
            additionalProperties: { type: 'integer', exclusiveMinimum: 0 },
          },
          minutes: {
            title: 'Minutes to prepare and to cook',
            type: 'array',
            prefixItems: [{ type: 'integer' }, { type: 'integer' }],
            minItems: 2,
            items: false,
          },
          diets: list(oneOf('vegan', 'vegetarian', 'gluten-free'), { uniqueItems: true }),
        },
        required: ['title', 'servings', 'grams', 'minutes'],
      }),
      messages: asks(
        'Red lentil soup for four: 250 g lentils, 150 g carrots, 100 g onion and 400 g tomatoes. Ten minutes of chopping, then 25 on the stove.',
      ),
    }),
  },
  {
    id: 'truncation',
    title: 'Cut off at max_tokens',
    about: 'What a truncated answer looks like',
    parts: () => ({
      model: 'claude-sonnet-4-6',
      settings: { ...newDraft().settings, max_tokens: 40 },
      output: output(
        object({
          title: text(),
          action_items: list(object({ owner: text(), note: text(), due: text(undefined, { format: 'date' }) }), {
            minItems: 1,
          }),
        }),
      ),
      messages: asks(
        'List the action items from the launch meeting of 4 January 2027: Mei rewrites the pricing page by Friday, Tom books the security review for the 15th, and Ana sends the beta survey tomorrow.',
      ),
    }),
  },
];

export const draftOf = ({ title, parts }: Example): Draft => newDraft({ title, ...parts() });
