/** JSON text that is written out as it stands. Parsed values hold one for each number that a double would change. */
export class RawJson {
  constructor(readonly text: string) {}

  toJSON(): unknown {
    return JSON.parse(this.text);
  }
}

export type Json = null | boolean | number | string | RawJson | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json | undefined };
export type JsonType = 'null' | 'boolean' | 'number' | 'string' | 'array' | 'object';

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof RawJson);
}

export function typeOf(value: unknown): JsonType {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return value instanceof RawJson ? 'number' : (typeof value as JsonType);
}

export function isScalar(value: unknown): boolean {
  return !isObject(value) && !Array.isArray(value);
}

export function numberOf(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  return value instanceof RawJson ? Number(value.text) : undefined;
}

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const asArray = (value: unknown): Json[] => (Array.isArray(value) ? value : []);
export const asString = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** JavaScript lists keys such as "2" first and sorted, so objects that have one keep their real order here. */
const keyOrders = new WeakMap<JsonObject, Set<string>>();

export const startsWithDigit = (key: string): boolean =>
  key !== '' && key.charCodeAt(0) <= 57 && key.charCodeAt(0) >= 48;

export function keysOf(object: JsonObject): string[] {
  const keys = Object.keys(object);
  const order = startsWithDigit(keys[0] ?? '') && keyOrders.get(object);
  return order ? [...new Set([...order, ...keys])].filter((key) => Object.hasOwn(object, key)) : keys;
}

export function entriesOf(object: JsonObject): [string, Json][] {
  return keysOf(object).map((key) => [key, object[key] as Json]);
}

/** Reads a key that a user chose, so that `constructor` finds nothing inherited. */
export function getOwn(object: JsonObject, key: string): Json | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** Writes a key that a user chose, keeping its place in the order and treating `__proto__` as any other name. */
export function setOwn(object: JsonObject, key: string, value: Json): void {
  let order = keyOrders.get(object);
  if (!order && startsWithDigit(key)) {
    order = new Set(Object.keys(object));
    keyOrders.set(object, order);
  }
  if (order && !Object.hasOwn(object, key)) order.delete(key);
  order?.add(key);
  if (key === '__proto__') {
    Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
  } else object[key] = value;
}

export function objectFrom(entries: Iterable<readonly [string, Json]>): JsonObject {
  const object: JsonObject = {};
  for (const [key, value] of entries) setOwn(object, key, value);
  return object;
}

export function pick(object: JsonObject, test: (key: string) => boolean): JsonObject {
  const picked: JsonObject = {};
  for (const key of keysOf(object)) if (test(key)) setOwn(picked, key, object[key] as Json);
  return picked;
}

/** Gives an object other entries while it stays the same object. */
export function replaceEntries(object: JsonObject, entries: [string, Json][]): void {
  for (const key of Object.keys(object)) delete object[key];
  for (const [key, value] of entries) setOwn(object, key, value);
}

export function clone<T extends Json>(value: T): T {
  if (Array.isArray(value)) return value.map(clone) as T;
  if (!isObject(value)) return value;
  return objectFrom(entriesOf(value).map(([key, child]) => [key, clone(child)])) as T;
}

export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (a instanceof RawJson && b instanceof RawJson)
    return significand(a.text) === significand(b.text) && sameDouble(a, b);
  if (a instanceof RawJson || b instanceof RawJson) return false;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => equal(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => equal(a[key], getOwn(b, key)));
}

const sameDouble = (a: RawJson, b: RawJson): boolean => numberOf(a) === numberOf(b);

function significand(number: string): string {
  const digits = number.replace(/e.*|\D/gi, '');
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return digits.slice(0, end).replace(/^0+/, '');
}

/** The value of a JSON number: a double where that loses nothing. */
export function numberFrom(text: string): number | RawJson {
  const double = Number(text);
  return significand(String(double)) === significand(text) && Number.isFinite(double) ? double : new RawJson(text);
}

/** Whether anything lies more than `levels` deep. It looks no deeper, so it is safe on any input. */
export function isDeeperThan(value: unknown, levels: number): boolean {
  if (isScalar(value)) return false;
  return levels === 0 || Object.values(value as object).some((child) => isDeeperThan(child, levels - 1));
}
