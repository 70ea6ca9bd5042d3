import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startGoogle } from '../../e2e/support/google.ts';
import { FORMAT_CHECKS } from '../schema/validate/formats.ts';
import { exportDraft } from './export.ts';
import { NPM_VERSIONS, PIP_VERSIONS } from './packages.ts';
import { closed, draftWith, MODULES, ORDER, PYTHON, runFiles, TREE } from './testing.ts';

const FORMATS = closed(
  Object.fromEntries([...FORMAT_CHECKS.keys()].map((format) => [format, { type: 'string', format }])),
);
const DRAFTS = [
  draftWith(ORDER),
  draftWith(FORMATS),
  draftWith(TREE, { adapt: true }),
  draftWith(closed({ a: { type: 'string' } }), { tools: [{ id: 't', name: 't', description: '', schema: '{}' }] }),
  draftWith(closed({ a: { type: 'string' } })),
  draftWith(ORDER, { output: { enabled: false, schema: '' } }),
];

const programs = (...variants) =>
  variants.flatMap((variant) =>
    ['vertex', 'claude'].flatMap((api) =>
      DRAFTS.map((draft) => {
        const { files, setup } = exportDraft(draft, { variant, api, method: 'parse' });
        return { source: files[0].text, line: setup[0] };
      }),
    ),
  );

test.each(Object.entries(NPM_VERSIONS))('the tests run on %s %s, as printed', (name, version) => {
  expect(JSON.parse(readFileSync(join(MODULES, name, 'package.json'), 'utf8')).version).toBe(version);
});

test('the npm line names every package that the program imports', () => {
  for (const { source, line } of programs('typescript', 'zod')) {
    const imported = [...source.matchAll(/^import .* from "(?!node:)((?:@[^/]+\/)?[^/"]+)/gm)];
    expect(imported.length).toBeGreaterThan(0);
    for (const [, name] of imported) expect(line.split(' ')).toContain(`${name}@${NPM_VERSIONS[name]}`);
  }
});

/** Prints the installed version of each package, and for each program the packages that its imports come from. */
const INSPECT = `import ast, json, sys
from importlib.metadata import packages_distributions, version
work = json.load(open("work.json"))
owners = packages_distributions()
def imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import): yield from (each.name for each in node.names)
        if isinstance(node, ast.ImportFrom): yield node.module
def packages(source):
    modules = {name.split(".")[0] for name in imported(source)} - sys.stdlib_module_names
    return [owners[name][0].replace("_", "-") for name in modules]
print(json.dumps({
    "versions": {name: version(name.split("[")[0]) for name in work["names"]},
    "imports": [packages(source) for source in work["sources"]],
}))`;

test.runIf(PYTHON)('the pip line names every import, at the version that the tests run on', async () => {
  const all = programs('python', 'pydantic');
  const work = { names: Object.keys(PIP_VERSIONS), sources: all.map(({ source }) => source) };
  const google = await startGoogle();
  const files = [
    { name: 'packages.py', text: INSPECT },
    { name: 'work.json', text: JSON.stringify(work) },
  ];
  const { stdout, stderr } = await runFiles(files, google);
  await google.close();
  expect(stderr).toBe('');
  const { versions, imports } = JSON.parse(stdout);
  expect(versions).toEqual(PIP_VERSIONS);
  for (const [index, { source, line }] of all.entries()) {
    const needed = [...imports[index], ...(source.includes('EmailStr') ? ['email-validator'] : [])];
    const named = line
      .replace(/"|\[vertex\]/g, '')
      .split(' ')
      .slice(2);
    expect(named.sort()).toEqual(needed.map((name) => `${name}==${versions[name]}`).sort());
    expect(line.includes('[vertex]')).toBe(source.includes('AnthropicVertex'));
  }
});
