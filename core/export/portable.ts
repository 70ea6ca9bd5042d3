import { clone, entriesOf, type Json, replaceEntries } from '../json/value.ts';
import { dialectOf } from '../schema/resolve.ts';
import { renameKey, withStandardNull } from '../schema/rewrites.ts';
import { walk } from '../schema/walk.ts';

/** The schema as other validators must read it to judge as Formwork does, which knows `nullable` and both forms of a tuple. */
export function portable(original: Json): Json {
  const root = clone(original);
  const isLatest = dialectOf(root) === 2020;
  for (const { schema } of walk(root).reverse()) {
    if (isLatest && Array.isArray(schema.items) && !schema.prefixItems) {
      renameKey(schema, 'items', 'prefixItems');
      renameKey(schema, 'additionalItems', 'items');
    }
    if (schema.nullable === true) replaceEntries(schema, entriesOf(withStandardNull(schema)));
  }
  return root;
}
