import { parseArgs } from 'node:util';
import { buildNode, buildTypes, buildWeb } from './build/parts.ts';
import { buildAndStamp, isStale } from './build/staleness.ts';

const SHARED = ['core', 'package.json', 'package-lock.json', 'tsconfig.json', 'scripts/build'];
const PARTS = [
  { name: 'node', sources: [...SHARED, 'server'], build: buildNode },
  { name: 'web', sources: [...SHARED, 'web', 'public', 'vite.config.ts', 'server/assets.ts'], build: buildWeb },
  { name: 'types', sources: SHARED, build: buildTypes },
];

const { values, positionals } = parseArgs({ options: { 'if-stale': { type: 'boolean' } }, allowPositionals: true });
const unknown = positionals.find((wanted) => !PARTS.some(({ name }) => name === wanted));
if (unknown) throw new Error(`There is no part "${unknown}". Use ${PARTS.map(({ name }) => name).join(', ')}.`);

for (const { name, sources, build } of PARTS) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  if (values['if-stale'] && !isStale(name, sources)) continue;
  // Standard output is kept for the URL that `npm start` prints.
  console.error(`Building dist/${name}`);
  await buildAndStamp(name, build);
}
