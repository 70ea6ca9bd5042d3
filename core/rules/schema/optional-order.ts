import { asArray, asObject, getOwn, isObject, type JsonObject, setOwn } from '../../json/value.ts';
import { closedObject, withStandardNull } from '../../schema/rewrites.ts';
import { BUDGETS } from '../../schema/subset.ts';
import { declaredTypes, listedValues } from '../../schema/types.ts';
import type { Site } from '../../schema/walk.ts';
import { budgetsOf } from '../budgets.ts';
import type { SchemaDocument } from '../document.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';

const namesNull = (schema: JsonObject): boolean =>
  declaredTypes(schema).includes('null') ||
  listedValues(schema)?.includes(null) === true ||
  asArray(schema.anyOf ?? schema.oneOf).some((branch) => namesNull(asObject(branch)));

function earlyOptionals({ children }: Site): Site[] {
  const lastRequired = children.findLastIndex((child) => child.isProperty && !child.isOptional);
  return children.slice(0, Math.max(lastRequired, 0)).filter((child) => child.isOptional);
}

/** Each property that becomes nullable is one more union, and a warning is not worth an error. */
function canAffordNulls(document: SchemaDocument): boolean {
  const { optional, unions } = document.once(budgetsOf);
  const early = new Set<Site>();
  let [parent, total]: [Site | undefined, number] = [undefined, unions.total];
  for (const { site, times } of optional.items) {
    if (site.parent && site.parent !== parent) for (const each of earlyOptionals(site.parent)) early.add(each);
    parent = site.parent;
    if (early.has(site) && !namesNull(site.schema)) total += times;
    if (total > BUDGETS.unions) return false;
  }
  return true;
}

function requireAsNullable({ schema }: Site, names: string[]): void {
  const properties = asObject(schema.properties);
  for (const name of names) {
    const property = getOwn(properties, name);
    if (property === undefined) continue;
    if (isObject(property) && !namesNull(property)) setOwn(properties, name, withStandardNull(property));
    schema.required = [...new Set([...asArray(schema.required), name])];
  }
}

export const optionalOrder: SchemaRule = {
  name: 'optional-order',
  severity: 'warning',
  summary:
    'Models up to 5.5 write keys in schema order and cannot go back, so an optional key listed before a required one may be skipped and lost. The fix keeps your order and makes the key required and nullable, if the limit on unions allows.',
  evidence: DOCUMENTED.earlierModels,
  example: {
    model: 'claude-sonnet-5-5',
    schema: closedObject(
      [
        ['nickname', { type: 'string' }],
        ['name', { type: 'string' }],
      ],
      ['name'],
    ),
  },
  keywords: ['required'],
  keyword(site, _keyword, report, document) {
    const early = document.isLater ? [] : earlyOptionals(site);
    const [first] = early;
    if (!first) return;
    const later = site.children.slice(site.children.indexOf(first)).find((each) => each.isProperty && !each.isOptional);
    const names = early.map(({ name }) => String(name));
    report({
      site: first,
      mark: 'key',
      message: `The optional \`${first.name}\` comes before the required \`${later?.name}\`, so the model may skip it entirely. Make it required and nullable, or list it last if its place does not matter.`,
      fix: document.once(canAffordNulls)
        ? {
            title: `Make ${names.length > 1 ? `\`${first.name}\` and ${names.length - 1} more` : `\`${first.name}\``} required and nullable`,
            safe: false,
            reshapes: true,
            rewrite: () => requireAsNullable(site, names),
          }
        : undefined,
    });
  },
};
