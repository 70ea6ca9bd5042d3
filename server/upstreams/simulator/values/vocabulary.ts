const list = (text: string): string[] => text.split('|');

export const FIRST_NAMES = list('Maya|Daniel|Priya|Tomas|Amara|Kenji|Elena|Omar|Ingrid|Lucas|Mei');
export const LAST_NAMES = list('Chen|Okafor|Novak|Silva|Haddad|Larsen|Patel|Moreau|Tanaka|Reyes|Walsh|Fischer|Kim');
export const COMPANIES = list('Harbor Labs|Bluefield Energy|Alder & Finch|Summit Freight|Lumen Health|Oakline Foods');
export const JOBS = list('Product Manager|Data Engineer|Account Executive|Head of Operations|UX Designer');
export const TEAMS = list('Engineering|Finance|Customer Support|Marketing|Operations');
export const PRODUCTS = list('Wireless Keyboard|Standing Desk|USB-C Dock|Travel Backpack|Desk Lamp|Ceramic Mug');
export const FOODS = list('Basmati rice|Olive oil|Cherry tomatoes|Fresh basil|Red lentils');
export const DISHES = list('Tomato and basil risotto|Red lentil soup|Lemon herb chicken');
export const TITLES = list('Quarterly planning review|Spring product launch|Onboarding checklist|Billing update');
export const TAGS = list('billing|onboarding|performance|security|mobile|analytics|shipping');
export const STATUSES = list('active|pending|completed');
export const LEVELS = list('medium|high|low');
export const SENTIMENTS = list('positive|neutral|negative');
export const COLOURS = list('navy|forest green|charcoal|coral');
export const SKILLS = list('TypeScript|Data analysis|Project planning|SQL|Public speaking');
export const WEATHER = list('Partly cloudy|Light rain|Clear skies');
export const STREETS = list('Market Street|Station Road|Maple Avenue|Harbour Lane|Park Row');
export const QUESTIONS = list('When will my order arrive?|How do I change my plan?|Can we book a demo next week?');
export const ACTIONS = list(
  'Send the revised proposal by Friday.|Schedule a follow-up call.|Confirm the budget with finance.|Update the guide.',
);
export const SENTENCES = [
  'The customer asked about the Enterprise plan and would like a demo next week.',
  'Setup was quick, although the documentation could be clearer.',
  'The team agreed on the scope and will review progress on Friday.',
  'Delivery arrived two days early and in good condition.',
  'Response times improved noticeably after the latest update.',
  'Costs stayed within budget for the third quarter in a row.',
  'Two open questions remain before the work can be signed off.',
];

export const PLACES = [
  { city: 'Seattle', region: 'WA', country: 'United States', code: 'US', zip: '98101', zone: 'America/Los_Angeles' },
  { city: 'Toronto', region: 'ON', country: 'Canada', code: 'CA', zip: 'M5H 2N2', zone: 'America/Toronto' },
  { city: 'Austin', region: 'TX', country: 'United States', code: 'US', zip: '78701', zone: 'America/Chicago' },
  { city: 'Melbourne', region: 'VIC', country: 'Australia', code: 'AU', zip: '3000', zone: 'Australia/Melbourne' },
  { city: 'Munich', region: 'Bavaria', country: 'Germany', code: 'DE', zip: '80331', zone: 'Europe/Berlin' },
];
