// Runs inside the sandbox, which loads it as text: it can import nothing but Zod and types.
import * as z from 'zod';
import type { JsonObject } from '../../../json/value.ts';

/** One declaration. `names` maps each name that it mentions to a unit, or to why there is none. */
export type Unit = {
  name: string;
  code: string;
  names: [string, number | Absent | { zod: string } | { passesOn: true }][];
};
export type Absent = { file: string; line: number; message: string; standsForSchema: boolean };
export type SandboxResult = {
  schema?: JsonObject;
  /** What the SDK makes of a Zod schema, with the bounds and patterns that `schema` leaves out. */
  converted?: JsonObject;
  isZod?: boolean;
  scalar?: string | boolean;
  failure?: { message: string; stack?: string; absent?: Absent };
  /** These three list only what is new since the last result. */
  ran: number[];
  absent: Absent[];
  replaced: { type: string; path: string }[];
};
/** Where Zod is expected, an object of Zod schemas counts as their `z.object`. */
export type Role = 'declared' | 'sent-as-json' | 'sent-as-zod';
export type Host = {
  units: Unit[];
  compiled: ((scope: object) => unknown)[];
  /** What a blanked callback returns. */
  computed: string;
  convert(unit: number, role: Role): string;
};

const host = globalThis as unknown as Host;
const values = new Map<number, unknown>();
const running = new Set<number>();
let result: SandboxResult;

function lookUp(target: Unit['names'][number][1]): unknown {
  if (typeof target === 'number') return run(target);
  if ('passesOn' in target) return (schema: unknown) => schema;
  if ('zod' in target) return Reflect.get(z, target.zod) ?? z;
  if (!target.standsForSchema) throw Object.assign(new Error(target.message), { absent: target });
  result.absent.push(target);
  return z.unknown();
}

/** A declaration runs when something first reads it, so what only a callback mentions never runs. */
function run(index: number): unknown {
  if (values.has(index)) return values.get(index);
  const unit = host.units[index] as Unit;
  if (running.has(index)) throw new Error(`${unit.name} needs its own value. Wrap the reference in z.lazy()`);
  const scope = Object.create(null);
  for (const [name, target] of unit.names) {
    const isBuiltIn = typeof target !== 'number' && 'line' in target && !target.standsForSchema && name in globalThis;
    if (!isBuiltIn) Object.defineProperty(scope, name, { get: () => lookUp(target) });
  }
  running.add(index);
  try {
    values.set(index, host.compiled[index]?.(scope));
  } finally {
    running.delete(index);
  }
  result.ran.push(index);
  return values.get(index);
}

const STANDARD_FORMAT = /^(?:date-time|date|time|duration|email|hostname|uri|ipv4|ipv6|uuid)$/;
const FORMATS = {
  email: [z.email()],
  uuid: [z.uuid(), z.guid()],
  ipv4: [z.ipv4()],
  ipv6: [z.ipv6()],
  hostname: [z.hostname()],
  date: [z.iso.date()],
  duration: [z.iso.duration()],
  'date-time': [z.iso.datetime(), z.iso.datetime({ offset: true })],
};
/** Zod's own patterns, and the format that each restates. */
const RESTATED = new Map(
  Object.entries(FORMATS).flatMap(([format, all]) =>
    all.map((each) => [each._zod.def.pattern?.source, format] as const),
  ),
);

function tidyString(json: z.core.JSONSchema.BaseSchema): void {
  const patterns = (json.allOf ?? [json]).flatMap(({ pattern }) => pattern ?? []);
  const own = patterns.filter((pattern) => !RESTATED.has(pattern));
  const restated = patterns.find((pattern) => RESTATED.has(pattern));
  if (restated) json.format = RESTATED.get(restated);
  // Formats such as `starts_with` are only Zod's names for their patterns.
  else if (own.length > 0 && !STANDARD_FORMAT.test(json.format ?? '')) delete json.format;
  json.pattern = own.length === 1 ? own[0] : undefined;
  json.allOf = own.length > 1 ? own.map((pattern) => ({ pattern })) : undefined;
}

function tidy(zodSchema: z.core.$ZodTypes, json: z.core.JSONSchema.BaseSchema): void {
  const { def } = zodSchema._zod;
  // Zod strips unknown keys from its input, so the model has no reason to write any.
  if (def.type === 'object' && !def.catchall) json.additionalProperties = false;
  if (json.default === host.computed) delete json.default;
  if (json.minimum === Number.MIN_SAFE_INTEGER) delete json.minimum;
  if (json.maximum === Number.MAX_SAFE_INTEGER) delete json.maximum;
  if (JSON.stringify(def.type === 'record' && json.propertyNames) === '{"type":"string"}') delete json.propertyNames;
  if (def.type === 'string') tidyString(json);
}

function toSchema(value: z.ZodType): JsonObject {
  const { $schema: _, ...schema } = z.toJSONSchema(value, {
    // The model writes what Zod will parse.
    io: 'input',
    override: ({ zodSchema, jsonSchema }) => tidy(zodSchema, jsonSchema),
    unrepresentable: ({ zodSchema, path }) => {
      const { type } = zodSchema._zod.def;
      result.replaced.push({ type, path: path.filter((step) => step !== 'properties').join('.') });
      if (type === 'date') return { type: 'string', format: 'date-time' };
      return type === 'bigint' ? { type: 'integer' } : 'any';
    },
  });
  return schema as JsonObject;
}

function asConverted(value: z.ZodType): JsonObject | undefined {
  try {
    return z.toJSONSchema(value, { reused: 'ref' }) as JsonObject;
  } catch {
    // A transform or a date, which has a note of its own.
    return undefined;
  }
}

function asJson(value: object): JsonObject {
  const check = function (this: Record<string, unknown>, key: string, member: unknown): unknown {
    if (this[key] instanceof z.ZodType || typeof member === 'function') throw new Error(`${key} is not JSON`);
    return member;
  };
  return JSON.parse(JSON.stringify(value, check));
}

function take(value: unknown, role: Role): void {
  const isSent = role !== 'declared';
  const isPlain = typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
  const isShape = isPlain && Object.values(value).every((member) => member instanceof z.ZodType);
  const schema = isShape && role === 'sent-as-zod' ? z.object(value as z.ZodRawShape) : value;
  if (schema instanceof z.ZodType)
    Object.assign(result, {
      schema: toSchema(schema),
      converted: isSent ? asConverted(schema) : undefined,
      isZod: true,
    });
  else if (isPlain && (isSent || (value as JsonObject).type === 'object')) result.schema = asJson(value);
  else if (typeof value === 'string' || typeof value === 'boolean') result.scalar = value;
}

host.compiled = [];
host.computed = '\0computed';
host.convert = (unit, role) => {
  result = { ran: [], absent: [], replaced: [] };
  try {
    take(run(unit), role);
  } catch (error) {
    const { message = String(error ?? 'out of memory'), stack, absent } = Object(error);
    result.failure = { message: String(message), stack, absent };
  }
  return JSON.stringify(result);
};
