import { toPath } from '../../json/pointer.ts';
import { asObject, isObject, type Json, type JsonObject, setOwn } from '../../json/value.ts';
import { referencePath } from '../../schema/references.ts';
import { plainName } from '../../schema/rewrites.ts';
import { type Site, walk } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import { DOCUMENTED, observed } from '../evidence.ts';
import type { Fix, SchemaRule } from '../rule.ts';
import { withField } from './common.ts';

type Misplaced = { site: Site; target: JsonObject; pointer: string };

function dropDefinition({ parent, keyword = '', name = '' }: Site): void {
  const holder = asObject(parent?.schema[keyword]);
  delete holder[name];
  if (Object.keys(holder).length === 0) delete parent?.schema[keyword];
}

/** A target under a keyword that holds no schemas, such as OpenAPI's `components`, has references that no rule has seen. */
function withUnseen(document: SchemaDocument, misplaced: Misplaced[], siteOf: Map<Json, Site>): Misplaced[] {
  const seen = new Set(siteOf.keys());
  for (const { target } of misplaced) {
    for (const site of seen.has(target) ? [] : walk(target)) {
      const found = !seen.has(site.value) && document.follow(site.schema);
      seen.add(site.value);
      if (found && isObject(found.schema)) misplaced.push({ site, target: found.schema, pointer: found.pointer });
    }
  }
  return misplaced;
}

/** All at once, because moving one target would leave the pointers into it dangling. */
function gather(document: SchemaDocument, misplaced: Misplaced[]): void {
  const root = asObject(document.root);
  const keyword = isObject(root.definitions) && !root.$defs ? 'definitions' : '$defs';
  const definitions = asObject(root[keyword]);
  const siteOf = new Map<Json, Site>(document.sites.map((site) => [site.value, site]));
  const moved = new Map<JsonObject, string>();
  for (const { site, target, pointer } of withUnseen(document, misplaced.splice(0), siteOf)) {
    const home = siteOf.get(target);
    let reference = home && home.definition === home ? `#${home.pointer}` : target === root ? '#' : moved.get(target);
    if (!reference) {
      const name = plainName(toPath(pointer).at(-1) ?? '', (candidate) => Object.hasOwn(definitions, candidate));
      reference = `#/${keyword}/${name}`;
      moved.set(target, reference);
      setOwn(definitions, name, target);
      root[keyword] = definitions;
      if (home?.isDefinition) dropDefinition(home);
      else if (home) document.replace(home, { $ref: reference });
    }
    site.schema.$ref = reference;
  }
}

function respell(site: Site, reference: string, byName: Map<string, Site>): Fix | undefined {
  const meant = byName.get(reference.slice(reference.lastIndexOf('/') + 1).toLowerCase());
  const rewrite = (): void => void Object.assign(site.schema, { $ref: `#${meant?.pointer}` });
  return meant && { title: `Refer to \`#${meant.pointer}\``, safe: false, rewrite };
}

export const reference: SchemaRule = {
  name: 'reference',
  severity: 'error',
  summary:
    'A `$ref` must name a whole definition in the root’s `$defs` or `definitions`. Other files, anchors, properties, nested definitions and parts of a definition are rejected.',
  evidence: observed(),
  example: withField({ $ref: '#/$defs/Missing' }),
  document(document, report) {
    const misplaced: Misplaced[] = [];
    const gathering: Fix = {
      title: 'Move what is referred to into the root’s definitions',
      safe: true,
      rewrite: () => misplaced.length > 0 && gather(document, misplaced),
    };
    let byName: Map<string, Site> | undefined;
    for (const site of document.sites) {
      const $ref = site.reference;
      if (typeof $ref !== 'string' || !site.enforced || $ref === '#' || document.references.targets.has(site)) continue;
      const found = document.follow(site.schema);
      const isLocal = $ref.startsWith('#');
      const [holder = '$defs'] = referencePath($ref);
      const api = !isLocal
        ? `External schema references are not supported (got: ${$ref})`
        : holder === '$defs' || holder === 'definitions'
          ? `Invalid schema: Reference to non-existent definition: ${$ref}`
          : `References must be defined under '$defs' or 'definitions', not '${holder}'`;
      const place = {
        site,
        at: ['$ref'],
        mark: 'value',
        api,
        evidence: isLocal ? undefined : DOCUMENTED.rules,
      } as const;
      if (found) {
        if (isObject(found.schema)) misplaced.push({ site, target: found.schema, pointer: found.pointer });
        report({
          ...place,
          message:
            'The API follows only references of the form `#/$defs/Name`. Move the target into the root’s definitions.',
          fix: isObject(found.schema) ? gathering : undefined,
        });
        continue;
      }
      byName ??= new Map(
        document.sites
          .filter((other) => other.definition === other)
          .map((other) => [String(other.name).toLowerCase(), other]),
      );
      const message = isLocal
        ? `Nothing is defined at \`${$ref}\`. Add it to the root’s \`$defs\`, or correct the name.`
        : `The API doesn’t fetch external schemas. Paste \`${$ref}\` into \`$defs\` and refer to it there.`;
      report({ ...place, message, fix: respell(site, $ref, byName) });
    }
  },
};
