import { type ReadSchema, readSchemas } from '../draft/adapted.ts';
import type { Draft } from '../draft/draft.ts';
import { withSchema } from '../draft/schemas.ts';
import { reprint } from '../json/reprint.ts';
import type { JsonNode } from '../json/tree.ts';
import { asArray, asObject, entriesOf, type JsonObject, replaceEntries } from '../json/value.ts';
import { describeSite, WEIGHTS } from '../rules/budgets.ts';
import { SchemaDocument } from '../rules/document.ts';
import type { Site } from '../schema/walk.ts';

/** A strict tool, a property or a union's branch. */
export type Part = { schemaId: string; pointer: string; label: string; isTool: boolean; weight: number; parts: Part[] };
export type Reduction = { action: 'remove' | 'tighten'; parts: Part[] };

const documentsOf = (draft: Draft): (ReadSchema & { root: JsonNode; document: SchemaDocument })[] =>
  readSchemas({ ...draft, adapt: false }).flatMap((schema) =>
    schema.root && schema.options.strict
      ? [
          {
            ...schema,
            root: schema.root,
            document: new SchemaDocument(schema.root.value, {
              ...schema.options,
              path: [],
              label: schema.options.use === 'tool' ? schema.label : undefined,
            }),
          },
        ]
      : [],
  );

export const heaviestFirst = (parts: Part[]): Part[] => parts.toSorted((a, b) => b.weight - a.weight);
export const weightOf = (parts: Part[]): number => parts.reduce((sum, { weight }) => sum + weight, 0);

export function partsOf(draft: Draft): Part[] {
  return documentsOf(draft).flatMap(({ id, label, options, document }) => {
    const entered = new Set<Site>();
    const within = (site: Site): Part[] => {
      const target = document.references.targets.get(site);
      const followed = target && !entered.has(target) ? entered.add(target) && within(target) : [];
      const own = site.children
        .filter((child) => child.enforced && !child.isDefinition)
        .flatMap((child): Part[] => {
          const parts = within(child);
          const isBranch = child.keyword === 'anyOf' && Number(child.name) > 0 && parts.length > 0;
          if (!child.isProperty && !isBranch) return parts;
          const unionCount =
            Number(child.isOptional) + Number(child.types.length > 1 || child.schema.anyOf !== undefined);
          const weight =
            WEIGHTS.property +
            WEIGHTS.union * unionCount +
            WEIGHTS.enumMember * asArray(child.schema.enum).length +
            weightOf(parts);
          const name = describeSite({ document, site: child }) + (isBranch ? `, branch ${Number(child.name) + 1}` : '');
          return [{ schemaId: id, pointer: child.pointer, label: name, isTool: false, weight, parts }];
        });
      return [...own, ...followed];
    };
    const parts = document.sites.slice(0, 1).flatMap(within);
    return options.use === 'tool'
      ? [{ schemaId: id, pointer: '', label, isTool: true, weight: weightOf(parts) + 1, parts }]
      : parts;
  });
}

function tighten({ schema, types, parent, name, isOptional }: Site): void {
  if (isOptional && parent) parent.schema.required = [...asArray(parent.schema.required), String(name)];
  const nonNull = types.filter((type) => type !== 'null');
  if (types.length > 1 && nonNull.length === 1) schema.type = nonNull[0];
  const branches = asArray(schema.anyOf).filter((branch) => asObject(branch).type !== 'null');
  if (branches.length === 1)
    replaceEntries(schema, [
      ...entriesOf(asObject(branches[0])),
      ...entriesOf(schema).filter(([key]) => key !== 'anyOf'),
    ]);
}

function remove({ value, parent, name, isProperty }: Site): void {
  const holder: JsonObject = parent?.schema ?? {};
  if (!isProperty) holder.anyOf = asArray(holder.anyOf).filter((branch) => branch !== value);
  else {
    delete asObject(holder.properties)[String(name)];
    if (holder.required) holder.required = asArray(holder.required).filter((other) => other !== name);
  }
}

const unusedDefinitions = ({ sites, references }: SchemaDocument): Site[] =>
  sites.filter((site) => site.definition === site && !references.uses.get(site));

/** A tool is never taken away: it only stops being strict. */
export function applyReduction(original: Draft, { action, parts }: Reduction): Draft {
  let draft = {
    ...original,
    tools: original.tools.map((tool) =>
      parts.some(({ isTool, schemaId }) => isTool && schemaId === tool.id) ? { ...tool, strict: false } : tool,
    ),
  };
  for (const { id, text, root, document } of documentsOf(draft)) {
    const pointers = new Set(parts.filter(({ schemaId }) => schemaId === id).map(({ pointer }) => pointer));
    if (pointers.size === 0) continue;
    const unusedBefore = new Set(unusedDefinitions(document).map(({ pointer }) => pointer));
    document.sites.filter(({ pointer }) => pointers.has(pointer)).forEach(action === 'remove' ? remove : tighten);
    // The API may compile a definition that nothing refers to any more.
    for (const { parent, keyword = '', name = '', pointer } of unusedDefinitions(
      new SchemaDocument(root.value, document.usage),
    ))
      if (!unusedBefore.has(pointer)) delete asObject(parent?.schema[keyword])[name];
    draft = withSchema(draft, id, reprint(text, root, root.value));
  }
  return draft;
}
