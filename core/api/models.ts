export const CATALOG_DATE = '2027-01-02';
export const DEFAULT_MODEL = 'claude-sonnet-5-5';
export const DEFAULT_LOCATION = 'global';
/** Generous, because thinking counts toward it. */
export const DEFAULT_MAX_TOKENS = 8192;

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const;
export type Effort = (typeof EFFORTS)[number];
export type ThinkingType = 'adaptive' | 'enabled' | 'between_tools' | 'disabled';

/** US dollars for a million input and output tokens. */
type Price = readonly [input: number, output: number];

export type Model = {
  /** The id on Vertex. */
  id: string;
  name: string;
  locations: readonly string[];
  context: number;
  maxOutput: number;
  price: Price;
  longPrice?: { above: number; price: Price };
  /** The price of reading from the cache, as a share of the input price. */
  cacheRead: number;
  /** Set where the figure comes from third parties, and not from Anthropic's pages. */
  isPriceSecondHand?: boolean;
  isCacheReadSecondHand?: boolean;
  thinking: readonly ThinkingType[];
  thinksByDefault: boolean;
  /** A thinking type that works only up to `high` effort. */
  cappedThinking?: ThinkingType;
  efforts: readonly Effort[];
  forcedTools: boolean;
  sampling: boolean;
  /** A replayed thinking block is tied to everything that came before it. */
  bindsThinking?: boolean;
  needsDataSharing?: boolean;
  shutdown?: string;
};

type Traits = Omit<Model, 'id' | 'name' | 'price'>;

const REGIONS = ['global', 'us-east5', 'europe-west1', 'asia-southeast1'];
export const LOCATIONS = ['global', 'us', 'eu', ...REGIONS.slice(1)];

const switchable: Traits = {
  locations: ['global', 'us', 'eu'],
  context: 1_000_000,
  maxOutput: 128_000,
  cacheRead: 0.1,
  thinking: ['adaptive', 'disabled'],
  thinksByDefault: true,
  efforts: EFFORTS,
  forcedTools: true,
  sampling: false,
};
const alwaysThinks: Traits = { ...switchable, thinking: ['adaptive'], forcedTools: false, bindsThinking: true };
const sharesData: Traits = { ...alwaysThinks, needsDataSharing: true };
const generation47: Traits = { ...switchable, thinksByDefault: false };
const generation46: Traits = {
  ...generation47,
  locations: REGIONS,
  thinking: ['adaptive', 'enabled', 'disabled'],
  efforts: ['low', 'medium', 'high', 'max'],
  sampling: true,
};
const generation45: Traits = {
  ...generation46,
  context: 200_000,
  maxOutput: 64_000,
  thinking: ['enabled', 'disabled'],
};

const reportedRead = { isCacheReadSecondHand: true };
const reportedPrice = { isPriceSecondHand: true };

export const MODELS: readonly Model[] = [
  { id: 'claude-opus-5-6', name: 'Opus 5.6', price: [4, 20], ...sharesData, cacheRead: 0.05, ...reportedRead },
  { id: 'claude-sonnet-5-6', name: 'Sonnet 5.6', price: [2, 10], ...alwaysThinks, cacheRead: 0.05, ...reportedRead },
  { id: 'claude-opus-5-5', name: 'Opus 5.5', price: [4, 20], ...alwaysThinks, cacheRead: 0.05, ...reportedRead },
  {
    id: 'claude-sonnet-5-5',
    name: 'Sonnet 5.5',
    price: [2, 10],
    ...alwaysThinks,
    cacheRead: 0.05,
    ...reportedRead,
    thinking: ['adaptive', 'between_tools'],
    cappedThinking: 'between_tools',
  },
  {
    id: 'claude-haiku-5-5',
    name: 'Haiku 5.5',
    price: [0.1, 0.5],
    longPrice: { above: 100_000, price: [0.5, 2.5] },
    ...switchable,
    cappedThinking: 'disabled',
    bindsThinking: true,
  },
  { id: 'claude-fable-5-2', name: 'Fable 5.2', price: [8, 40], ...sharesData, cacheRead: 0.025, ...reportedRead },
  { id: 'claude-fable-5-1', name: 'Fable 5.1', price: [10, 50], ...sharesData, cacheRead: 0.025 },
  {
    id: 'claude-fable-5',
    name: 'Fable 5',
    price: [10, 50],
    ...reportedPrice,
    ...sharesData,
    forcedTools: true,
    bindsThinking: false,
  },
  { id: 'claude-opus-5', name: 'Opus 5', price: [5, 25], ...switchable, cappedThinking: 'disabled' },
  { id: 'claude-sonnet-5', name: 'Sonnet 5', price: [2, 10], ...switchable },
  { id: 'claude-opus-4-8', name: 'Opus 4.8', price: [5, 25], ...reportedPrice, ...generation47 },
  { id: 'claude-opus-4-7', name: 'Opus 4.7', price: [5, 25], ...reportedPrice, ...generation47 },
  { id: 'claude-opus-4-6', name: 'Opus 4.6', price: [5, 25], ...reportedPrice, ...generation46 },
  { id: 'claude-sonnet-4-6', name: 'Sonnet 4.6', price: [3, 15], ...reportedPrice, ...generation46 },
  {
    id: 'claude-haiku-4-5@20251001',
    name: 'Haiku 4.5',
    price: [1, 5],
    ...generation45,
    locations: REGIONS.slice(0, 3),
    efforts: [],
  },
  {
    id: 'claude-opus-4-5@20251101',
    name: 'Opus 4.5',
    price: [5, 25],
    ...reportedPrice,
    ...generation45,
    efforts: ['low', 'medium', 'high'],
    shutdown: '2027-01-22',
  },
];

/** `ID`, `ID-DATE` and `ID@DATE` name one model. */
export function undatedId(id: string): string {
  return id.replace(/[@-]\d{8}$/, '');
}

const byId = new Map(MODELS.map((model) => [undatedId(model.id), model]));

export function findModel(id: string): Model | undefined {
  return byId.get(undatedId(id));
}

/** The version in an id, in hundredths: 506 for `claude-opus-5-6`, 305 for `claude-3-5-sonnet`. */
export function versionOf(id: string): number | undefined {
  const match = /^claude-(?:(?:opus|sonnet|haiku|fable|mythos)-)?(\d\d?)(?:-(\d\d?))?(?:-|$)/.exec(undatedId(id));
  return match ? Number(match[1]) * 100 + Number(match[2] ?? 0) : undefined;
}

/** Models after 5.5 enforce schemas in another way, with other rules. */
export function isLaterModel(id: string): boolean {
  return (versionOf(id) ?? 0) > 505;
}
