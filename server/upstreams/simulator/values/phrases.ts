import { asText } from '../../../../core/json/stringify.ts';
import type { Json } from '../../../../core/json/value.ts';
import { lexicon, lookUp, type Topic } from './topic.ts';
import * as words from './vocabulary.ts';

type Phrase = (topic: Topic) => string;

const HEX = '0123456789abcdef';
const DAY = 86_400_000;
const SECOND_PARTY = /^(recipient|to|manager|reviewer|assignee|seller|destination|arrival|emergency)$/;
const LATER = /^(end|due|updated|modified|expiry|expire|expiration|deadline|until|to|out|return|arrival|completed)$/;

function about<Item>(items: Item[], { subject, name }: Topic): Item {
  return items[(subject + Number(name.some((word) => SECOND_PARTY.test(word)))) % items.length] as Item;
}

const ofSubject =
  (items: string[]): Phrase =>
  (topic) =>
    about(items, topic);
const inTurn =
  (items: string[]): Phrase =>
  ({ random }) =>
    random.rotate(items);
const place =
  (field: keyof (typeof words.PLACES)[number]): Phrase =>
  (topic) =>
    about(words.PLACES, topic)[field];

export const slug = (text: string, joint: string): string => (text.match(/[a-z\d]+/gi) ?? []).join(joint).toLowerCase();

const firstName = ofSubject(words.FIRST_NAMES);
const lastName = ofSubject(words.LAST_NAMES);
const title = ofSubject(words.TITLES);
const tag = inTurn(words.TAGS);
const product = ofSubject(words.PRODUCTS);
const dish = ofSubject(words.DISHES);
const job = ofSubject(words.JOBS);
const sentence = inTurn(words.SENTENCES);
const person: Phrase = (topic) => `${firstName(topic)} ${lastName(topic)}`;
const email: Phrase = (topic) => `${slug(person(topic), '.')}@example.com`;
const url: Phrase = (topic) => `https://example.com/${slug(title(topic), '-')}`;
const street: Phrase = (topic) => `${12 + ((topic.subject * 37) % 400)} ${about(words.STREETS, topic)}`;
const hostname: Phrase = (topic) => `${tag(topic)}.example.com`;
const ipv4: Phrase = ({ random }) => `192.0.2.${random.between(2, 250)}`;
const ipv6: Phrase = ({ random }) => `2001:db8::${random.between(0x100, 0xffff).toString(16)}`;
const uuid: Phrase = ({ random }) =>
  `${random.text(HEX, 8)}-${random.text(HEX, 4)}-4${random.text(HEX, 3)}-a${random.text(HEX, 3)}-${random.text(HEX, 12)}`;

const dateTime: Phrase = ({ subject, name }) => {
  const born = name.some((word) => /^(birth|dob)/.test(word));
  const later = name.some((word) => LATER.test(word));
  const days = ((subject * 11) % 300) + (later ? 7 : 0);
  const start = Date.UTC(born ? 1975 + (subject % 25) : 2026, 0, 5, 9 + (subject % 7) + Number(later), 30);
  return new Date(start + days * DAY).toISOString().replace('.000', '');
};
const date: Phrase = (topic) => dateTime(topic).slice(0, 10);

const identifier: Phrase = ({ name, context, random }) => {
  const kind = [...name.slice(0, -1), ...context].find((word) => word.length > 2) ?? 'ref';
  return `${kind.slice(0, 3).toUpperCase()}-${random.between(10_000, 99_999)}`;
};

/** Things that have a name, so that `name` inside `company` is a company's. */
const NAMED: Record<string, Phrase> = {
  'person user customer contact author owner employee member attendee participant speaker sender recipient': person,
  'assignee reviewer manager patient passenger candidate student guest people director client buyer fullname': person,
  'company organization organisation org employer vendor supplier merchant brand publisher seller manufacturer':
    ofSubject(words.COMPANIES),
  'product item lineitem': product,
  'action actionitem step task todo instruction recommendation suggestion': inTurn(words.ACTIONS),
  'city town location destination origin place venue': place('city'),
  country: place('country'),
  'team department': ofSubject(words.TEAMS),
  'ingredient food': ofSubject(words.FOODS),
  'recipe dish meal': dish,
  'title subject headline heading event meeting project article book document chapter section': title,
  'tag keyword label category topic type kind group field attribute parameter': tag,
  'skill technology': inTurn(words.SKILLS),
  'file filename attachment': (topic) => `${slug(title(topic), '-')}.pdf`,
};
const NAMES = lexicon(NAMED);

/** The keys of a map name what it holds, which only the nearest words tell. */
const mapKey: Phrase = (topic) => (lookUp(NAMES, [], topic.context.slice(0, 10)) ?? tag)(topic);

const PHRASES = lexicon<Phrase>({
  ...NAMED,
  name: (topic) => (lookUp(NAMES, topic.name, topic.prose, topic.context) ?? person)(topic),
  'firstname givenname nickname': firstName,
  'lastname familyname surname': lastName,
  'username login handle': (topic) => slug(person(topic), '_'),
  'email mail emailaddress': email,
  'phone telephone mobile tel fax phonenumber': ({ subject }) => `+1-206-555-01${10 + (subject % 90)}`,
  'url uri link website href homepage endpoint': url,
  'image photo avatar thumbnail logo icon': (topic) => `${url(topic)}.png`,
  'host hostname domain server': hostname,
  'ip ipv4 ipaddress': ipv4,
  'uuid guid': uuid,
  'id identifier sku code number reference ref': identifier,
  key: (topic) => (topic.name.length > 1 ? identifier : mapKey)(topic),
  'hash token checksum signature': ({ random }) => random.text(HEX, 32),
  'date day deadline due birthday birthdate dob': date,
  'timestamp datetime created updated modified createdat updatedat': dateTime,
  time: (topic) => dateTime(topic).slice(11, 16),
  year: (topic) => date(topic).slice(0, 4),
  duration: ({ random }) => `${random.between(2, 9) * 5} minutes`,
  'street streetaddress addressline': street,
  address: (topic) => `${street(topic)}, ${place('city')(topic)}`,
  'state province region': place('region'),
  countrycode: place('code'),
  'zip zipcode postcode postalcode': place('zip'),
  timezone: place('zone'),
  'currency currencycode': () => 'USD',
  'language locale lang languagecode': () => 'en',
  'price amount cost total salary': ({ random }) => `$${random.between(12, 240)}.00`,
  'quantity count': ({ random }) => String(random.between(1, 5)),
  unit: inTurn(['kg', 'ml', 'pcs']),
  version: ({ random }) => `${random.between(1, 4)}.${random.between(0, 9)}.0`,
  'path directory folder': (topic) => `/data/${tag(topic)}`,
  slug: (topic) => slug(title(topic), '-'),
  'job jobtitle role position occupation': job,
  status: inTurn(words.STATUSES),
  'priority severity level urgency risk': inTurn(words.LEVELS),
  'sentiment tone mood': inTurn(words.SENTIMENTS),
  'color colour': inTurn(words.COLOURS),
  'weather forecast': inTurn(words.WEATHER),
  'plan tier': inTurn(['Enterprise', 'Team', 'Starter']),
  'question query prompt': inTurn(words.QUESTIONS),
  title: (topic) => {
    const owner = lookUp(NAMES, topic.name.slice(0, -1), topic.context);
    return (owner === person ? job : owner === dish ? dish : title)(topic);
  },
  description: (topic) => (topic.context[0]?.match(/^(line)?item$/) ? product : sentence)(topic),
  'summary text content body message note comment reason reasoning explanation detail answer response': sentence,
  'review feedback quote evidence analysis abstract point finding highlight rationale conclusion bio pro con': sentence,
});

const FORMATS = lexicon<Phrase>({
  'date-time': dateTime,
  date,
  time: (topic) => dateTime(topic).slice(11),
  duration: ({ random }) => `PT${random.between(2, 9) * 5}M`,
  'email idn-email': email,
  'hostname idn-hostname': hostname,
  'uri url uri-reference iri iri-reference uri-template': url,
  ipv4,
  ipv6,
  uuid,
  'json-pointer': (topic) => `/${tag(topic)}`,
  'relative-json-pointer': (topic) => `0/${tag(topic)}`,
  regex: () => '^[a-z]+$',
});

export const isKnownFormat = (format: Json): boolean => FORMATS.has(asText(format));

/** Text that suits a format or, failing that, what the field seems to mean. */
export function phraseFor(topic: Topic, format?: Json): string {
  return (FORMATS.get(asText(format)) ?? lookUp(PHRASES, topic.name, topic.prose) ?? title)(topic);
}
