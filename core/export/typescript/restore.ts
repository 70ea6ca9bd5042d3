import type { Plan } from '../../adapt/plan.ts';
import { list, paragraphs, quote } from '../layout.ts';
import { camelCase } from '../names.ts';
import { type RestoreSyntax, restorersOf } from '../restorers.ts';
import { literal, print, record } from './syntax.ts';

const BASE = `// The schema was reshaped to fit the API. What follows turns a reply back into the original shape.
type Restore = (value: unknown, path: string) => unknown;

const keep: Restore = (value) => value;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function fail(path: string, reason: string): never {
  throw new Error(\`Cannot restore \${path}: \${reason}\`);
}`;

const HELPERS: RestoreSyntax['helpers'] = {
  box: `/** Restores a list that stands for one value or none. */
function unbox(box: unknown, path: string, inner: Restore): unknown {
  if (!Array.isArray(box) || box.length > 1) fail(path, "expected a list of at most one item");
  return box.length === 0 ? undefined : inner(box[0], path);
}`,
  kind: `type Signature = { type: string; required?: string[]; allowed?: string[]; tags?: [string, unknown[]][] };

function fits(value: unknown, { type, required = [], allowed, tags = [] }: Signature): boolean {
  const kind = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  if (!allowed || !isObject(value)) return type === "any" || type === kind;
  return (
    required.every((key) => Object.hasOwn(value, key)) &&
    tags.every(([key, values]) => values.includes(value[key])) &&
    Object.keys(value).every((key) => allowed.includes(key))
  );
}`,
  text: String.raw`function fromJsonText(): Restore {
  const countKeys = (json: string) =>
    json.match(/"(?:[^"\\]|\\.)*"\s*:?/g)?.filter((token) => token.endsWith(":")).length ?? 0;
  return (value, path) => {
    if (typeof value !== "string") fail(path, "expected JSON in a string");
    let parsed: unknown;
    try {
      parsed = JSON.parse(value);
    } catch {
      fail(path, "the string does not hold JSON");
    }
    if (countKeys(value) !== countKeys(JSON.stringify(parsed))) fail(path, "a key is given twice");
    return parsed;
  };
}`,
  array: `function eachItem(inner: Restore): Restore {
  return (value, path) => {
    if (!Array.isArray(value)) fail(path, "expected a list");
    return value.map((item, index) => inner(item, \`\${path}[\${index}]\`));
  };
}`,
  object: `/** A boxed field is written as a list, which is empty when the field is absent. */
type FieldPlan = { key: string; name?: string; boxed?: boolean; nullIfAbsent?: boolean; inner?: Restore };

function withFields(...fields: FieldPlan[]): Restore {
  return (value, path) => {
    if (!isObject(value)) fail(path, "expected an object");
    const restored = new Map<string, unknown>();
    for (const [key, written] of Object.entries(value)) {
      const plan = fields.find((field) => field.key === key);
      const { name = key, boxed, nullIfAbsent, inner = keep } = plan ?? {};
      if (nullIfAbsent && written === null) continue;
      const at = \`\${path}.\${name}\`;
      if (restored.has(name)) fail(at, "it is given twice");
      const member = boxed ? unbox(written, at, inner) : inner(written, at);
      if (member !== undefined) restored.set(name, member);
    }
    return Object.fromEntries(restored);
  };
}`,
  nullable: `function fromNullableList(inner = keep): Restore {
  return (value, path) => unbox(value, path, inner) ?? null;
}`,
  wrapped: `function unwrap(key: string, inner = keep): Restore {
  return (value, path) => {
    if (!isObject(value) || Object.keys(value).length !== 1 || !Object.hasOwn(value, key)) {
      fail(path, \`expected an object with only "\${key}"\`);
    }
    return inner(value[key], path);
  };
}`,
  union: `function byBranch(...branches: [Signature, Restore][]): Restore {
  return (value, path) => {
    const inner = branches.find(([signature]) => fits(value, signature))?.[1] ?? keep;
    return inner(value, path);
  };
}`,
  slots: `/** A union is written as a list for each branch, of which one has an item. */
function fromSlots(...slots: [key: string, inner: Restore][]): Restore {
  return (value, path) => {
    if (!isObject(value)) fail(path, "expected an object");
    const [slot, other] = slots.filter(([key]) => Array.isArray(value[key]) && value[key].length > 0);
    if (!slot || other) fail(path, "exactly one of the lists must have an item");
    return unbox(value[slot[0]], path, slot[1]);
  };
}`,
  map: `function fromEntries(inner = keep): Restore {
  return (value, path) => {
    const entries = inner(value, path);
    if (!Array.isArray(entries)) fail(path, "expected a list of entries");
    const map = new Map<string, unknown>();
    for (const entry of entries) {
      const isEntry = isObject(entry) && "value" in entry && Object.keys(entry).length === 2;
      if (!isEntry || typeof entry.key !== "string") fail(path, "expected a key and a value");
      if (map.has(entry.key)) fail(path, \`the key "\${entry.key}" is given twice\`);
      map.set(entry.key, entry.value);
    }
    return Object.fromEntries(map);
  };
}`,
  tuple: `function fromPositions(keys: string[], inner = keep): Restore {
  return (value, path) => {
    const object = inner(value, path);
    if (!isObject(object)) fail(path, "expected an object");
    const { rest = [], ...positions } = object;
    if (!Array.isArray(rest)) fail(path, 'expected a list in "rest"');
    const given = rest.length > 0 ? keys : keys.slice(0, Object.keys(positions).length);
    if (given.length !== Object.keys(positions).length || !given.every((key) => key in positions)) {
      fail(path, "a position of the tuple is skipped");
    }
    return [...given.map((key) => positions[key]), ...rest];
  };
}`,
  spread: `/** The map under \`key\` joins the listed properties. */
function withFurtherKeys(key: string, listed: string[], inner = keep): Restore {
  return (value, path) => {
    const object = inner(value, path);
    if (!isObject(object)) fail(path, "expected an object");
    const { [key]: further = {}, ...own } = object;
    if (!isObject(further)) fail(path, \`expected an object in "\${key}"\`);
    const repeated = listed.find((name) => Object.hasOwn(further, name));
    if (repeated !== undefined) fail(path, \`"\${repeated}" cannot be among the further keys\`);
    return { ...own, ...further };
  };
}`,
};

const SYNTAX: RestoreSyntax = {
  helpers: HELPERS,
  literal,
  call: (name, items) => list(`${camelCase(name)}(`, items, ')'),
  field: (key, options) =>
    record([`key: ${quote(key)}`, ...options.map(([name, value]) => [camelCase(name), ': ', value])]),
};

/** A function for each plan, under the name given with it. */
export function restoreSource(plans: [name: string, plan: Plan][]): string {
  if (plans.length === 0) return '';
  const { helpers, parts, roots } = restorersOf(
    plans.map(([, plan]) => plan),
    SYNTAX,
  );
  return paragraphs([
    BASE,
    ...helpers,
    ...parts.map((part, index) => print([`const part${index + 1} = `, part, ';'])),
    ...plans.map(
      ([name], index) =>
        `function ${name}(value: unknown): unknown {\n${print(['const convert = ', roots[index] ?? '', ';'], '  ')}\n  return convert(value, "$");\n}`,
    ),
  ]);
}
