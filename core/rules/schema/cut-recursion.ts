import { asObject, asString, keysOf } from '../../json/value.ts';
import { withNote } from '../../schema/description.ts';
import { referencePath } from '../../schema/references.ts';
import { jsonText } from '../../schema/rewrites.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import type { Fix } from '../rule.ts';
import { reshape } from './common.ts';

const MAX_KEYS_NAMED = 30;

/** The string loses its `$ref`, so its description must say what it stands for. */
export const cutRecursion = (site: Site, document: SchemaDocument): Fix =>
  reshape(site, 'Carry the nested value as JSON text in a string', false, () => {
    const target = asObject(document.follow(site.schema)?.schema);
    const name = referencePath(String(site.reference)).at(-1) ?? asString(target.title);
    const keys = keysOf(asObject(target.properties));
    const held = name === undefined ? 'a value of the same shape as the whole answer' : `one ${name}`;
    const listed = keys.length > 0 && keys.length <= MAX_KEYS_NAMED ? `, with the keys ${keys.join(', ')}` : '';
    const note = withNote(site.schema.description, `Holds ${held}${listed}, written as JSON.`);
    return jsonText(note, target.type === undefined ? undefined : { type: target.type });
  });
