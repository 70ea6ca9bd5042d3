import { childOf, type JsonNode } from '../json/tree.ts';
import { asObject, entriesOf, isObject, type Json, type JsonObject, keysOf, objectFrom } from '../json/value.ts';
import { closedObject } from '../schema/rewrites.ts';
import type { Found, FoundTool } from './found.ts';
import { hasStructure } from './likeness.ts';
import { noteOn } from './notes.ts';

const SCHEMA_KEYS = { input_schema: 'Anthropic', parameters: 'OpenAI', inputSchema: 'MCP' };
type SchemaKey = keyof typeof SCHEMA_KEYS;

const innerOf = (tool: JsonObject): JsonObject => (isObject(tool.function) ? tool.function : tool);

/** Data has `name` and `parameters` too, so these must hold a schema. */
function schemaKeyOf(value: Json): SchemaKey | undefined {
  const tool = innerOf(asObject(value));
  if (typeof tool.name !== 'string') return undefined;
  if (tool.input_schema !== undefined) return 'input_schema';
  if (isObject(tool.inputSchema)) return 'inputSchema';
  const parameters = asObject(tool.parameters);
  const isFunction = asObject(value).type === 'function' || parameters.type === 'object' || hasStructure(parameters);
  return isFunction ? 'parameters' : undefined;
}

/** A tool in Claude's form, and the fields that have no place there. */
export function claudeTool(value: Json): { tool: JsonObject; dropped: string[] } | undefined {
  const key = schemaKeyOf(value);
  if (!key) return undefined;
  if (key === 'input_schema') return { tool: asObject(value), dropped: [] };
  const inner = innerOf(asObject(value));
  const kept = entriesOf(inner).filter(([name]) => ['name', 'description', 'strict'].includes(name));
  const tool = objectFrom([...kept, ['input_schema', inner[key] ?? closedObject([])]]);
  const known = [...keysOf(tool), key, 'type', 'function'];
  const dropped = [...keysOf(asObject(value)), ...keysOf(inner)].filter((name) => !known.includes(name));
  return { tool, dropped };
}

/** One tool, a list, `{tools}`, or MCP's `{result: {tools}}`. */
export function readTools(roots: JsonNode[], isOwn: boolean): Found | undefined {
  const outside: string[] = [];
  const nodes = roots.flatMap((root) => {
    const holder = (isObject(root.value) && childOf(root, 'result')) || root;
    const { tools, functions } = asObject(holder.value);
    const key = Array.isArray(tools) ? 'tools' : Array.isArray(functions) && 'functions';
    if (!key) return Array.isArray(root.value) ? (root.children ?? []) : [root];
    outside.push(...keysOf(asObject(holder.value)).filter((name) => name !== key));
    return childOf(holder, key)?.children ?? [];
  });

  const tools: FoundTool[] = [];
  const makers = new Set<string>();
  const skipped: string[] = [];
  const dropped: string[] = [];
  for (const [index, node] of nodes.entries()) {
    const key = schemaKeyOf(node.value);
    const read = claudeTool(node.value);
    if (!key || !read) {
      const { name, type } = asObject(node.value);
      skipped.push([name, type].find((label) => typeof label === 'string') ?? `item ${index + 1}`);
      continue;
    }
    const inner = isOwn && (isObject(asObject(node.value).function) ? childOf(node, 'function') : node);
    tools.push({ tool: read.tool, ...(inner && { node: childOf(inner, key), nameNode: childOf(inner, 'name') }) });
    makers.add(SCHEMA_KEYS[key]);
    dropped.push(...read.dropped);
  }
  if (tools.length === 0) return undefined;

  const notes = [
    ...noteOn('Not taken, as they have no input schema', skipped),
    ...noteOn('Not taken, as Claude’s tools have no such fields', dropped),
    ...noteOn('Not taken from around the list', outside),
  ];
  if (tools.every(({ tool }) => tool.strict === undefined)) {
    for (const each of tools) each.tool = { ...each.tool, strict: true };
    notes.push('No tool says whether it is strict, so each is taken as strict.');
  }
  const form = `${[...makers].join(' and ')} ${tools.length > 1 ? 'tools' : 'tool'}`;
  return { kind: 'tools', form, tools, notes };
}
