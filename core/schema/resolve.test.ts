import { expect, test } from 'vitest';
import { toPath, valueAt } from '../json/pointer.ts';
import { createResolver, dialectOf } from './resolve.ts';

test.each([
  ['http://json-schema.org/draft-03/schema#', 4],
  ['http://json-schema.org/draft-04/schema#', 4],
  ['http://json-schema.org/draft-06/schema', 6],
  ['https://json-schema.org/draft-07/schema#', 7],
  ['https://json-schema.org/draft/2019-09/schema', 2019],
  ['https://json-schema.org/draft/2020-12/schema', 2020],
  ['http://json-schema.org/schema#', 2020],
  [undefined, 2020],
])('%s is draft %s', ($schema, dialect) => {
  expect(dialectOf({ $schema })).toBe(dialect);
});

const root = {
  $id: 'https://example.com/schemas/root.json',
  $defs: {
    plain: {},
    'a/b~c': {},
    'per cent%': {},
    never: false,
    anchored: { $anchor: 'here' },
    legacy: { id: '#old' },
    inner: { $id: 'inner.json', $defs: { plain: {}, anchored: { $anchor: 'here' } } },
    twin: { $id: 'inner.json' },
    urn: { $id: 'urn:example:thing', $defs: { part: {} } },
  },
  properties: { enum: { $anchor: 'property' } },
  anyOf: [{}],
  const: { $id: 'data.json' },
};

test.each([
  ['#', '', ''],
  ['', '', ''],
  ['#/$defs/plain', '', '/$defs/plain'],
  ['#/%24defs/a~1b~0c', '', '/$defs/a~1b~0c'],
  ['#/$defs/per%20cent%25', '', '/$defs/per cent%'],
  ['#/$defs/per cent%', '', '/$defs/per cent%'],
  ['#/$defs/never', '', '/$defs/never'],
  ['#/anyOf/0', '', '/anyOf/0'],
  ['#here', '', '/$defs/anchored'],
  ['#old', '', '/$defs/legacy'],
  ['#property', '', '/properties/enum'],
  ['inner.json', '', '/$defs/inner'],
  ['https://example.com/schemas/inner.json#here', '', '/$defs/inner/$defs/anchored'],
  ['urn:example:thing#/$defs/part', '', '/$defs/urn/$defs/part'],
  ['#/$defs/plain', '/$defs/inner', '/$defs/inner/$defs/plain'],
  ['#/$defs/legacy', '/$defs/inner', '/$defs/legacy'],
  ['root.json#/$defs/plain', '/$defs/inner', '/$defs/plain'],
])('%j from %j names %j', (ref, from, pointer) => {
  const found = createResolver(root)(ref, valueAt(root, toPath(from)));
  expect(found?.pointer).toBe(pointer);
  expect(found?.schema).toBe(valueAt(root, toPath(pointer)));
});

test.each(['#/$defs/missing', '#/$defs/__proto__', '#/anyOf/length', '#/$id', '#nowhere', 'data.json', 'http://[bad'])(
  '%s names nothing',
  (ref) => expect(createResolver(root)(ref, root)).toBeUndefined(),
);

test('an id beside a reference sets no base up to draft 07', () => {
  const from = { $id: 'other/', $ref: 'a.json' };
  const definitions = { from, near: { $id: 'a.json' }, far: { $id: 'other/a.json' } };
  const pointerUnder = ($schema) => createResolver({ $schema, definitions })(from.$ref, from)?.pointer;
  expect(pointerUnder('http://json-schema.org/draft-07/schema#')).toBe('/definitions/near');
  expect(pointerUnder(undefined)).toBe('/definitions/far');
});
