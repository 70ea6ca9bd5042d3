import { brief } from '../../json/stringify.ts';
import { asArray, asObject, entriesOf, isObject, type Json, setOwn } from '../../json/value.ts';
import { typeMeant, typeNamed } from '../../schema/spelling.ts';
import { isTypeName } from '../../schema/subset.ts';
import { HOLDERS, type Site } from '../../schema/walk.ts';
import { EXPECTED, fits, isSchema } from '../../schema/well-formed.ts';
import type { SchemaDocument } from '../document.ts';
import { observed } from '../evidence.ts';
import type { Fix, SchemaRule } from '../rule.ts';
import { withField } from './common.ts';

/** Other rules leave a malformed keyword to this one, so that it gives one finding. */
export const isWellFormed = ({ schema }: Site, keyword: string): boolean => fits(keyword, schema[keyword]);

const isSwitch = (value: Json | undefined): boolean => [true, false, 'true', 'false'].includes(value as boolean);

type Correction = { fixed: Json; safe: boolean };

const safely = (fixed: Json): Correction => ({ fixed, safe: true });

function typeCorrection(value: Json | undefined): Correction | undefined {
  if (Array.isArray(value)) return safely([...new Set(value.map((name) => typeNamed(name) ?? name))]);
  const named = typeNamed(value);
  const guess = named ?? (typeof value === 'string' ? typeMeant(value) : undefined);
  return guess === undefined ? undefined : { fixed: guess, safe: named !== undefined && value !== null };
}

function correction(keyword: string, value: Json | undefined, { schema }: Site): Correction | undefined {
  if (keyword === 'type') return typeCorrection(value);
  if (keyword === 'required' && Array.isArray(value)) return safely([...new Set(value)]);
  if (keyword === 'enum' || keyword === 'required') {
    if (typeof value !== 'string') return undefined;
    if (keyword === 'required' && Object.hasOwn(asObject(schema.properties), value)) return safely([value]);
    const items = value.split(/[,;|/]/).map((item) => item.trim());
    return { fixed: [...new Set(items.filter(Boolean))], safe: keyword === 'enum' && /^[\w-]+$/.test(value) };
  }
  const [only, another] = keyword === 'items' ? [value].flat() : [value];
  const type =
    HOLDERS.get(keyword)?.holds === 'one' && typeof only === 'string' && another === undefined && typeNamed(only);
  if (type) return { fixed: { type }, safe: only === value };
  if (typeof value !== 'string') return undefined;
  if (keyword === 'examples') return safely([value]);
  if (value === 'true' || value === 'false') return safely(value === 'true');
  return /^-?\d{1,15}(\.\d+)?$/.test(value) ? safely(Number(value)) : undefined;
}

function repair(site: Site, keyword: string): Fix | undefined {
  const { schema, parent, name } = site;
  const value = schema[keyword];
  const setTo = (fixed: Json, safe = true): Fix => ({
    title: `Change it to \`${brief(fixed, 40)}\``,
    safe,
    rewrite: () => void Object.assign(schema, { [keyword]: fixed }),
  });
  if (keyword === 'required' && isSwitch(value) && !Object.hasOwn(asObject(schema.properties), String(value))) {
    const lift = String(value) === 'true' && site.isProperty && parent;
    const rewrite = (): void => {
      delete schema.required;
      if (!lift) return;
      const names = asArray(lift.schema.required);
      if (!names.includes(name as string)) names.push(name as string);
      lift.schema.required = names;
    };
    return { title: lift ? 'List it in the parent’s `required`' : 'Remove `required`', safe: true, rewrite };
  }
  if (typeof value === 'boolean' && keyword.startsWith('exclusiveM')) {
    const bound = keyword.replace('exclusiveM', 'm');
    const rewrite = (): void => {
      if (value && schema[bound] !== undefined) schema[keyword] = schema[bound];
      delete schema[schema[keyword] === value ? keyword : bound];
    };
    return { title: 'Write it as in draft 2020-12', safe: true, rewrite };
  }
  const { fixed, safe } = correction(keyword, value, site) ?? {};
  return fixed !== undefined && fits(keyword, fixed) ? setTo(fixed, safe) : undefined;
}

function apiWords({ usage }: SchemaDocument, value: Json | undefined): string {
  if (usage.use === 'tool')
    return 'input_schema: JSON schema is invalid. It must match JSON Schema draft 2020-12 (https://json-schema.org/draft/2020-12).';
  const repeats = Array.isArray(value) && new Set(value).size < value.length;
  const shown = brief(value).replaceAll('"', "'");
  return `Invalid JSON Schema in output format: ${shown} ${repeats ? 'has non-unique elements' : 'is not valid under any of the given schemas'}`;
}

export const invalidSchema: SchemaRule = {
  name: 'invalid-schema',
  severity: 'error',
  summary:
    'A keyword has a value that JSON Schema 2020-12 does not allow, such as an unknown type name or `required: true`. This holds for every tool, strict or not.',
  evidence: observed('2026-09-04', 'https://github.com/home-assistant/core/issues/181282'),
  example: withField({ type: 'text' }),
  everywhere: true,
  keywords: [...EXPECTED.keys()],
  document(document, report) {
    if (isSchema(document.root) || document.usage.use === 'tool') return;
    report({ message: 'A schema must be a JSON object, such as `{"type": "object", …}`.' });
  },
  keyword(site, keyword, report, document) {
    const value = site.schema[keyword];
    // Most keywords of most schemas are these.
    if (typeof value === 'string' && (keyword === 'description' || keyword === '$ref')) return;
    if (keyword === 'type' && isTypeName(value)) return;
    if (!fits(keyword, value)) {
      const message = `\`${keyword}\` must be ${EXPECTED.get(keyword)?.[0]}, not \`${brief(value, 40)}\`.`;
      report({ site, at: [keyword], message, api: apiWords(document, value), fix: repair(site, keyword) });
    } else if (isObject(value) && keyword !== 'dependencies' && HOLDERS.get(keyword)?.holds === 'named') {
      if (Object.values(value).every(isSchema)) return;
      for (const [name, member] of entriesOf(value).filter(([, held]) => !isSchema(held))) {
        const misplaced =
          EXPECTED.has(name) && !isTypeName(member)
            ? ` If \`${name}\` is meant as a keyword, move it out of \`${keyword}\`.`
            : '';
        const rewrite = (): void => setOwn(value, name, { type: member });
        report({
          site,
          at: [keyword, name],
          message: `\`${name}\` must be a schema, such as \`{"type": "string"}\`, not \`${brief(member, 40)}\`.${misplaced}`,
          api: apiWords(document, member),
          fix:
            isTypeName(member) && name !== 'type'
              ? { title: `Change it to \`{"type": "${member}"}\``, safe: true, rewrite }
              : undefined,
        });
      }
    }
  },
};
