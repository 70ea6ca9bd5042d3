// Runs inside the sandbox, which loads it as text: it can import nothing but Zod and types.
import * as z from 'zod';
import type { JsonObject } from '../../../json/value.ts';

/** One declaration. `names` maps each name that it mentions to a unit, or to why there is none. */
export type Unit = { name: string; code: string; names: [string, number | Absent | { zod: string }][] };
export type Absent = { line: number; message: string; standsForSchema: boolean };
export type Outcome = {
  schema?: JsonObject;
  failure?: { message: string; stack?: string; absent?: Absent };
  /** These three tell what is new since the last outcome. */
  ran: number[];
  absent: Absent[];
  standIns: { type: string; path: string }[];
};
export type Host = { units: Unit[]; compiled: ((scope: object) => unknown)[]; convert(unit: number): string };

const host = globalThis as unknown as Host;
const values = new Map<number, unknown>();
const running = new Set<number>();
let outcome: Outcome;

function lookUp(target: Unit['names'][number][1]): unknown {
  if (typeof target === 'number') return run(target);
  if ('zod' in target) return Reflect.get(z, target.zod) ?? z;
  if (!target.standsForSchema) throw Object.assign(new Error(target.message), { absent: target });
  outcome.absent.push(target);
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
  outcome.ran.push(index);
  return values.get(index);
}

const STANDARD_FORMAT = /^(?:date-time|date|time|duration|email|hostname|uri|ipv4|ipv6|uuid)$/;
const RESTATING = new Set(
  [z.email(), z.uuid(), z.guid(), z.ipv4(), z.ipv6(), z.hostname(), z.iso.date(), z.iso.duration()]
    .concat([z.iso.datetime(), z.iso.datetime({ offset: true })] as never[])
    .map((format) => format._zod.def.pattern?.source),
);

function tidy(zodSchema: z.core.$ZodTypes, json: z.core.JSONSchema.BaseSchema): void {
  const { def } = zodSchema._zod;
  // Zod strips unknown keys from its input, so the model has no reason to write any.
  if (def.type === 'object' && !def.catchall) json.additionalProperties = false;
  if (json.minimum === Number.MIN_SAFE_INTEGER) delete json.minimum;
  if (json.maximum === Number.MAX_SAFE_INTEGER) delete json.maximum;
  if (JSON.stringify(def.type === 'record' && json.propertyNames) === '{"type":"string"}') delete json.propertyNames;
  if (!json.format) return;
  if (!STANDARD_FORMAT.test(json.format)) {
    if (json.pattern || json.allOf) delete json.format;
  } else if (json.pattern && RESTATING.has(json.pattern)) delete json.pattern;
  else if (json.allOf) {
    json.allOf = json.allOf.filter(({ pattern }) => !pattern || !RESTATING.has(pattern));
    if (json.allOf.length > 1) return;
    Object.assign(json, json.allOf[0]);
    delete json.allOf;
  }
}

function toSchema(value: z.ZodType): JsonObject {
  const { $schema: _, ...schema } = z.toJSONSchema(value, {
    // The model writes what Zod will parse.
    io: 'input',
    override: ({ zodSchema, jsonSchema }) => tidy(zodSchema, jsonSchema),
    unrepresentable: ({ zodSchema, path }) => {
      const { type } = zodSchema._zod.def;
      outcome.standIns.push({ type, path: path.filter((step) => step !== 'properties').join('.') });
      if (type === 'date') return { type: 'string', format: 'date-time' };
      return type === 'bigint' ? { type: 'integer' } : 'any';
    },
  });
  return schema as JsonObject;
}

host.compiled = [];
host.convert = (unit) => {
  outcome = { ran: [], absent: [], standIns: [] };
  try {
    const value = run(unit);
    if (value instanceof z.ZodType) outcome.schema = toSchema(value);
  } catch (error) {
    const { message = String(error ?? 'out of memory'), stack, absent } = Object(error);
    outcome.failure = { message: String(message), stack, absent };
  }
  return JSON.stringify(outcome);
};
