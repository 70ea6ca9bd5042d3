/** What Claude's subset of JSON Schema allows. The rules, the adapter and the editor all read it here. */

export const TYPES = ['object', 'array', 'string', 'integer', 'number', 'boolean', 'null'] as const;

export const isTypeName = (value: unknown): boolean => (TYPES as readonly unknown[]).includes(value);

export const FORMATS: ReadonlySet<unknown> = new Set([
  'date-time',
  'time',
  'date',
  'duration',
  'email',
  'hostname',
  'uri',
  'ipv4',
  'ipv6',
  'uuid',
]);

export const BUDGETS = { optional: 24, unions: 16, strictTools: 20 } as const;

export const TOOL_NAME = /^[a-zA-Z0-9_-]{1,128}$/;
export const TOOL_PROPERTY_KEY = /^[a-zA-Z0-9_.-]{1,64}$/;

export const DEFINITION_KEYWORDS = ['$defs', 'definitions'] as const;

export type Support =
  /** The API holds the answer to it. */
  | 'enforced'
  /** Accepted anywhere, and constrains nothing. */
  | 'annotation'
  /** Standard and harmless, but refused or untried on an object. */
  | 'remark'
  /** Documented as refused, observed to pass. */
  | 'tolerated'
  /** Refused; its meaning can only be told to the model in words. */
  | 'constraint'
  /** Refused; the same values can be described in another shape. */
  | 'structure';

export type Keyword = { support: Support; type?: 'object' | 'array' | 'string' | 'number' };

const group = (names: string, keyword: Keyword): [string, Keyword][] => names.split(' ').map((name) => [name, keyword]);

export const KEYWORDS: ReadonlyMap<string, Keyword> = new Map([
  ...group('type enum const anyOf allOf $ref $defs definitions', { support: 'enforced' }),
  ...group('properties required additionalProperties', { support: 'enforced', type: 'object' }),
  ...group('items minItems', { support: 'enforced', type: 'array' }),
  ...group('format pattern', { support: 'enforced', type: 'string' }),
  ...group('title description default $schema $id', { support: 'annotation' }),
  ...group('examples deprecated readOnly writeOnly $anchor $comment $dynamicAnchor $vocabulary', { support: 'remark' }),
  ...group('contentEncoding contentMediaType contentSchema', { support: 'remark', type: 'string' }),
  ...group('minLength maxLength', { support: 'tolerated', type: 'string' }),
  ...group('minimum maximum exclusiveMinimum exclusiveMaximum multipleOf', { support: 'constraint', type: 'number' }),
  ...group('maxItems uniqueItems contains minContains maxContains additionalItems unevaluatedItems', {
    support: 'constraint',
    type: 'array',
  }),
  ...group(
    'minProperties maxProperties propertyNames dependencies dependentRequired dependentSchemas unevaluatedProperties',
    { support: 'constraint', type: 'object' },
  ),
  ...group('not if then else', { support: 'constraint' }),
  ...group('oneOf', { support: 'structure' }),
  ...group('prefixItems', { support: 'structure', type: 'array' }),
  ...group('patternProperties', { support: 'structure', type: 'object' }),
]);

/** Keywords that mean something only together. */
export const TOGETHER = [
  ['if', 'then', 'else'],
  ['contains', 'minContains', 'maxContains'],
];

/** Whether a keyword has any say over values of these types. No types means any type, and a misspelt one may be any. */
export function appliesTo(keyword: Keyword, types: readonly string[]): boolean {
  if (!keyword.type || types.length === 0 || types.includes(keyword.type)) return true;
  return (keyword.type === 'number' && types.includes('integer')) || !types.every(isTypeName);
}

/** Keywords that describe a schema without changing which values it takes. */
export function isDescriptive(name: string): boolean {
  const support = KEYWORDS.get(name)?.support;
  return support === 'annotation' || support === 'remark' || name === '$defs' || name === 'definitions';
}

export const isConstraining = (name: string): boolean => KEYWORDS.has(name) && !isDescriptive(name);

export const isSupportedMinItems = (count: unknown): boolean => count === 0 || count === 1;
