import { readdirSync, readFileSync } from 'node:fs';
import { layerErrors } from './layers.ts';

const files = ['core', 'server', 'web']
  .flatMap((tree) => readdirSync(tree, { recursive: true, encoding: 'utf8' }).map((file) => `${tree}/${file}`))
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /\.tsx?$/.test(file) && !/(?:\.test|\/testing)\.ts$/.test(file));

const errors = layerErrors(new Map(files.map((file) => [file, readFileSync(file, 'utf8')])));
for (const error of errors) console.error(error);
if (errors.length > 0) process.exitCode = 1;
