import { childPointer, describePointer } from '../json/pointer.ts';
import type { JsonNode } from '../json/tree.ts';
import { type Json, type JsonObject, typeOf } from '../json/value.ts';
import { closedObject } from '../schema/rewrites.ts';
import { FORMAT_CHECKS } from '../schema/validate/formats.ts';
import { pluralize } from '../wording.ts';
import type { FoundSchema } from './found.ts';
import { noteOn } from './notes.ts';

/** Not `hostname`, which most single words would pass, and of URIs only those with a host, as `a:b` is one too. */
const INFERRED_FORMATS = ['date-time', 'date', 'time', 'duration', 'email', 'uuid', 'ipv4', 'ipv6', 'uri'];

const hasFormat = (text: string, format: string): boolean =>
  (format !== 'uri' || text.includes('://')) && FORMAT_CHECKS.get(format)?.test(text) === true;

function grouped(nodes: JsonNode[], keyOf: (node: JsonNode) => string): Map<string, JsonNode[]> {
  const groups = new Map<string, JsonNode[]>();
  for (const node of nodes) groups.get(keyOf(node))?.push(node) ?? groups.set(keyOf(node), [node]);
  return groups;
}

/** The narrowest plain schema that takes every sample. `text` is their JSON, which tells 10.0 from 10. */
export function inferSchema(samples: JsonNode[], text: string): { schema: Json; notes: string[] } {
  const guessed: string[] = [];
  const optional: string[] = [];
  const empty: string[] = [];
  const nameOf = (pointer: string): string => describePointer(pointer).replaceAll('["*"]', '[]') || 'the root';

  function objectOf(nodes: JsonNode[], pointer: string): JsonObject {
    const members = nodes.flatMap(({ children = [] }) => [
      ...new Map(children.map((each) => [each.key, each])).values(),
    ]);
    const byKey = [...grouped(members, ({ key = '' }) => key)];
    if (byKey.length === 0) empty.push(nameOf(pointer));
    const required: string[] = [];
    const properties = byKey.map(([key, values]): [string, Json] => {
      if (values.length === nodes.length) required.push(key);
      else optional.push(nameOf(childPointer(pointer, key)));
      return [key, schemaOf(values, childPointer(pointer, key))];
    });
    return closedObject(properties, required);
  }

  function branchOf(type: string, nodes: JsonNode[], pointer: string): JsonObject {
    if (type === 'object') return objectOf(nodes, pointer);
    if (type === 'array') {
      const items = nodes.flatMap(({ children = [] }) => children);
      return { type, items: schemaOf(items, `${pointer}/*`) };
    }
    if (type === 'number')
      return { type: nodes.some(({ start, end }) => /[.e]/i.test(text.slice(start, end))) ? type : 'integer' };
    const format =
      type === 'string' && INFERRED_FORMATS.find((name) => nodes.every(({ value }) => hasFormat(String(value), name)));
    return format ? { type, format } : { type };
  }

  function schemaOf(nodes: JsonNode[], pointer: string): JsonObject {
    const byType = grouped(nodes, ({ value }) => typeOf(value));
    const isNullable = byType.delete('null');
    const branches = [...byType].map(([type, ofType]) => branchOf(type, ofType, pointer));
    if (branches.length === 0) {
      guessed.push(nameOf(pointer));
      branches.push({ type: 'string' });
    }
    if (isNullable) branches.push({ type: 'null' });
    if (branches.length === 1) return branches[0] as JsonObject;
    const areBare = branches.every((branch) => Object.keys(branch).length === 1);
    return areBare ? { type: branches.map(({ type = null }) => type) } : { anyOf: branches };
  }

  const schema = schemaOf(samples, '');
  const notes = [
    samples.length > 1
      ? `The schema is inferred from ${pluralize(samples.length, 'sample')}.`
      : 'The schema is inferred from one sample. Add more, one after another, to find the optional fields.',
    ...noteOn('Optional, as some samples lack them', optional),
    ...noteOn('No sample shows the type of these, so they are taken as strings', guessed),
    ...noteOn('Empty in every sample, so their properties are for you to add', empty),
  ];
  return { schema, notes };
}

/** One list may be several samples or one, so both are offered. */
export function readingsOf(roots: JsonNode[], text: string): FoundSchema[] {
  const reading = (name: string, samples: JsonNode[]): FoundSchema => ({
    name,
    read: () => inferSchema(samples, text),
  });
  const items = roots.length === 1 && Array.isArray(roots[0]?.value) ? (roots[0].children ?? []) : [];
  return items.length > 0 && items.every(({ children }) => children)
    ? [reading('each item', items), reading('the whole list', roots)]
    : [reading('sample', roots)];
}
