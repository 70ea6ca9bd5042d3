import { asText } from '../../json/stringify.ts';
import { asArray, asObject, keysOf } from '../../json/value.ts';
import { closedObject } from '../../schema/rewrites.ts';
import { spellerOf } from '../../schema/spelling.ts';
import { INFERRED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { isFragment, removeItem } from './common.ts';
import { isMap } from './map.ts';

export const requiredUnknown: SchemaRule = {
  name: 'required-unknown',
  severity: 'warning',
  summary:
    'A name in `required` that is not among the properties can never be written, so no answer fits the closed object.',
  evidence: INFERRED,
  example: { schema: closedObject([['name', { type: 'string' }]], ['name', 'email']) },
  keywords: ['required'],
  keyword(site, keyword, report) {
    const { schema } = site;
    const properties = asObject(schema.properties);
    const names = asArray(schema.required);
    if (names.every((name) => Object.hasOwn(properties, asText(name)))) return;
    if (isFragment(site) || isMap(schema) || (schema.allOf ?? schema.anyOf ?? schema.oneOf ?? schema.$ref)) return;
    const propertyMeant = spellerOf(keysOf(properties));
    names.forEach((name, index) => {
      if (typeof name !== 'string' || Object.hasOwn(properties, name)) return;
      const meant = propertyMeant(name);
      const rewrite = (): void => {
        const now = asArray(schema.required);
        if (meant && now.includes(name) && !now.includes(meant)) now[now.indexOf(name)] = meant;
        removeItem(now, name);
      };
      report({
        site,
        at: [keyword, index],
        message: `\`${name}\` is required but is not a property. ${meant ? `Write \`${meant}\`.` : 'Add it to `properties`, or remove it here.'}`,
        fix: { title: meant ? `Change it to \`${meant}\`` : 'Remove it from `required`', safe: false, rewrite },
        likelyMistake: meant ? 'misspelt' : undefined,
      });
    });
  },
};
