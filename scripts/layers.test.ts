import { expect, test } from 'vitest';
import { layerErrors } from './layers.ts';

const errorsIn = (files) => layerErrors(new Map(Object.entries(files)));

test.each([
  ['core/rules/a.ts', "import { b } from '../schema/b.ts';"],
  ['core/snapshot/a.ts', "import { b } from '../cases/b.ts';"],
  ['web/features/cases/A.tsx', "import { b } from '../../state/b.ts';"],
  ['server/cli/a.ts', "import { b } from '../../core/cases/b.ts';"],
])('%s may have %s', (file, text) => {
  expect(errorsIn({ [file]: text })).toEqual([]);
});

test.each([
  ['core/schema/a.ts', "import type { B } from '../rules/b.ts';"],
  ['core/draft/a.ts', "const b = await import('../run/b.ts');"],
  ['core/cases/a.ts', "export { b } from '../../web/ui/b.ts';"],
  ['web/state/a.ts', "import '../features/cases/b.ts';"],
  ['web/platform/a.ts', "new Worker(new URL('../app/b.ts', import.meta.url));"],
  ['web/app/a.ts', "import { b } from '../../server/b.ts';"],
])('%s may not have %s', (file, text) => {
  expect(errorsIn({ [file]: text })).toEqual([expect.stringContaining('is not below it')]);
});

test('a new folder must be given a layer', () => {
  expect(errorsIn({ 'core/novel/a.ts': '' })).toEqual([expect.stringContaining('in no layer')]);
});

test('features may not import each other in a circle', () => {
  const importing = (feature) => `import { x } from '../${feature}/x.ts';`;
  const chain = { 'web/features/a/x.ts': importing('b'), 'web/features/b/x.ts': importing('c') };
  expect(errorsIn(chain)).toEqual([]);
  expect(errorsIn({ ...chain, 'web/features/c/x.ts': importing('a') })).toEqual([
    expect.stringContaining('web/features/a -> web/features/b -> web/features/c -> web/features/a'),
  ]);
});
