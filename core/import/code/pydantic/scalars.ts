import type { JsonObject } from '../../../json/value.ts';

const text = (format: string, more?: JsonObject): JsonObject => ({ type: 'string', format, ...more });

const GROUPS: [string, JsonObject][] = [
  ['Any object JsonValue', {}],
  ['str StrictStr constr', { type: 'string' }],
  ['int StrictInt conint', { type: 'integer' }],
  ['float StrictFloat FiniteFloat confloat', { type: 'number' }],
  ['bool StrictBool', { type: 'boolean' }],
  ['bytes StrictBytes conbytes', text('binary')],
  ['date PastDate FutureDate condate', text('date')],
  ['datetime AwareDatetime NaiveDatetime PastDatetime FutureDatetime', text('date-time')],
  ['time', text('time')],
  ['timedelta', text('duration')],
  ['UUID', text('uuid')],
  ['EmailStr', text('email')],
  ['NameEmail', text('name-email')],
  ['AnyUrl AnyHttpUrl', text('uri', { minLength: 1 })],
  ['HttpUrl', text('uri', { minLength: 1, maxLength: 2083 })],
  ['SecretStr', text('password', { writeOnly: true })],
  ['Path', text('path')],
  ['IPv4Address', text('ipv4')],
  ['IPv6Address', text('ipv6')],
  ['IPvAnyAddress', text('ipvanyaddress')],
  ...[1, 3, 4, 5, 6, 7, 8].map((version): [string, JsonObject] => [`UUID${version}`, text(`uuid${version}`)]),
  ...Object.entries({ Int: 'integer', Float: 'number' }).flatMap(([name, type]): [string, JsonObject][] => [
    [`Positive${name}`, { type, exclusiveMinimum: 0 }],
    [`Negative${name}`, { type, exclusiveMaximum: 0 }],
    [`NonNegative${name}`, { type, minimum: 0 }],
    [`NonPositive${name}`, { type, maximum: 0 }],
  ]),
];

export const SCALARS = new Map(GROUPS.flatMap(([names, schema]) => names.split(' ').map((name) => [name, schema])));
