import type { SampleAnswer } from './sample.ts';

const ticket = (
  category: string,
  priority: string,
  sentiment: string,
  order: string | null,
  summary: string,
): SampleAnswer => ({ output: { category, priority, sentiment, order_id: order, summary } });

/** By the example's id, with one for each row of its table. */
export const SAMPLE_ANSWERS: Record<string, SampleAnswer[]> = {
  contact: [
    { output: { name: 'Priya Raman', email: 'priya@example.com', plan_interest: 'Enterprise', demo_requested: true } },
  ],
  weather: [{ calls: [['get_weather', { location: 'San Francisco' }]] }],
  triage: [
    ticket('billing', 'high', 'negative', 'A-20417', 'The customer was charged twice and wants a refund today.'),
    ticket('delivery', 'normal', 'neutral', 'A-20533', 'The order has been out for delivery for three days.'),
    ticket('account', 'normal', 'neutral', null, 'The customer gets no email to reset the password.'),
    ticket('product', 'low', 'positive', 'A-19902', 'A lamp that the customer likes flickers when dimmed.'),
    ticket('billing', 'low', 'neutral', null, 'The customer wants a VAT number on future invoices.'),
    ticket('other', 'low', 'neutral', null, 'Someone asks about jobs in the warehouse.'),
  ],
  invoice: [
    {
      output: {
        invoice_number: '2026-0981',
        issued: '2026-12-14',
        supplier: { company: 'Harbour Office Supply', city: 'Rotterdam' },
        lines: [
          { product: 'desk lamp', quantity: 4, unit_price: 38.5 },
          { product: 'monitor arm', quantity: 2, unit_price: 89 },
          { product: 'notebook', quantity: 10, unit_price: 3.2 },
        ],
        currency: 'EUR',
        total: 364,
      },
    },
  ],
  trip: [
    {
      calls: [
        ['find_trains', { from_city: 'Lyon', to_city: 'Geneva', date: '2027-03-12' }],
        ['get_weather', { location: 'Geneva' }],
      ],
    },
  ],
  reviews: [
    {
      output: {
        product: 'Aero kettle',
        rating: 3,
        topics: [
          {
            topic: 'Boils fast',
            sentiment: 'positive',
            quotes: [
              { author: 'Sam', comment: 'Boils fast' },
              { author: 'Noor', comment: 'Fastest kettle I have owned.' },
            ],
          },
          {
            topic: 'The lid',
            sentiment: 'negative',
            quotes: [
              { author: 'Sam', comment: 'the lid rattles' },
              { author: 'Lee', comment: 'The lid broke in a month.' },
            ],
          },
        ],
      },
    },
  ],
  recipe: [
    {
      output: {
        title: 'Red lentil soup',
        servings: 4,
        grams: [
          { key: 'lentils', value: 250 },
          { key: 'carrots', value: 150 },
          { key: 'onion', value: 100 },
          { key: 'tomatoes', value: 400 },
        ],
        minutes: { item_1: 10, item_2: 25 },
        diets: ['vegan', 'gluten-free'],
      },
    },
  ],
  truncation: [
    { cutOff: '{"title":"Launch meeting","action_items":[{"owner":"Mei","note":"Rewrites the pricing page' },
  ],
};
