import { childOf, type JsonNode } from '../json/tree.ts';
import { asObject, isObject, keysOf } from '../json/value.ts';
import { claudeTool, SCHEMA_KEYS, schemaKeyOf } from '../schema/claude-tool.ts';
import type { Found, FoundTool } from './found.ts';
import { noteOn } from './notes.ts';
import { skippedAmong } from './unsupported.ts';

/** One tool, a list, `{tools}`, or MCP's `{result: {tools}}`. */
export function readTools(roots: JsonNode[], isOriginal: boolean): Found | undefined {
  const outside: string[] = [];
  const ignored: JsonNode[] = [];
  const nodes = roots.flatMap((root) => {
    const holder = (isObject(root.value) && childOf(root, 'result')) || root;
    const { tools, functions } = asObject(holder.value);
    const key = Array.isArray(tools) ? 'tools' : Array.isArray(functions) && 'functions';
    if (!key) return Array.isArray(root.value) ? (root.children ?? []) : [root];
    outside.push(...keysOf(asObject(holder.value)).filter((name) => name !== key));
    for (const child of holder.children ?? []) if (child.key !== key) ignored.push(child);
    return childOf(holder, key)?.children ?? [];
  });

  const tools: FoundTool[] = [];
  const vendors = new Set<string>();
  const skipped: string[] = [];
  const dropped: string[] = [];
  const outputSchemas: string[] = [];
  for (const [index, node] of nodes.entries()) {
    const key = schemaKeyOf(node.value);
    const read = claudeTool(node.value);
    if (!key || !read) {
      const { name, type } = asObject(node.value);
      skipped.push([name, type].find((label) => typeof label === 'string') ?? `item ${index + 1}`);
      ignored.push(node);
      continue;
    }
    const inner = isOriginal && (isObject(asObject(node.value).function) ? childOf(node, 'function') : node);
    tools.push({ tool: read.tool, ...(inner && { node: childOf(inner, key), nameNode: childOf(inner, 'name') }) });
    vendors.add(SCHEMA_KEYS[key]);
    dropped.push(...read.dropped);
    outputSchemas.push(...keysOf(read.tool).filter((name) => /^output_?schema$/i.test(name)));
  }
  if (tools.length === 0) return undefined;

  const notes = [
    ...noteOn('Not imported, as they have no input schema', skipped),
    ...noteOn('Not imported, as Claude’s tools have no such fields', dropped),
    ...noteOn('Only a tool’s input schema is checked and adapted, and not', outputSchemas),
    ...noteOn('Not imported from around the list', outside),
  ];
  if (tools.every(({ tool }) => tool.strict === undefined)) {
    for (const each of tools) each.tool = { ...each.tool, strict: true };
    notes.push('No tool says whether it is strict, so each is treated as strict.');
  }
  const form = `${[...vendors].join(' and ')} ${tools.length > 1 ? 'tools' : 'tool'}`;
  return { kind: 'tools', form, tools, notes, skipped: skippedAmong(ignored) };
}
