import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BUYER } from '../core/examples/invoices/data.ts';
import { PDFJS_FOLDER } from '../core/pdf/read.ts';
import { chinesePdf, textPdf } from '../e2e/support/pdf.ts';

/** Installs Formwork as a user would, in an empty folder, and tries it. `--git` installs the last commit instead of a tarball. */

const checkout = process.cwd();
const scratch = mkdtempSync(join(tmpdir(), 'formwork-install-'));
const folder = join(scratch, 'user');
/** With no project in it, nothing looks for credentials. */
const env = { PATH: process.env.PATH, HOME: scratch, FORMWORK_DATA_DIR: join(scratch, 'data') };

const npm = (cwd: string, ...args: string[]): Buffer =>
  execFileSync('npm', [...args, '--no-audit', '--no-fund', '--loglevel=error'], { cwd });
const node = (...args: string[]): string =>
  execFileSync(process.execPath, args, { cwd: folder, env, encoding: 'utf8' });

function source(): string {
  if (process.argv.includes('--git')) return `git+${pathToFileURL(checkout)}`;
  npm(checkout, 'pack', '--pack-destination', scratch);
  return join(scratch, readdirSync(scratch).find((name) => name.endsWith('.tgz')) ?? '');
}

const PROGRAM = `import { adaptSchema, checkRequest, checkSchema, diagnoseReply, type Finding } from 'formwork';
const findings: Finding[] = [...checkSchema('{"type": "object"}'), ...checkRequest({})];
// @ts-expect-error: with no types, anything would pass
const wrong: number = diagnoseReply({ request: {}, status: 529, body: '' }).kind;
console.log(findings[0]?.rule, wrong, adaptSchema({ type: 'integer', minimum: 1 }).validate(0).length);
`;

function tryLibrary(): void {
  writeFileSync(join(folder, 'use.mts'), PROGRAM);
  execFileSync(
    resolve('node_modules/.bin/tsc'),
    ['--strict', '--module', 'nodenext', '--target', 'es2022', 'use.mts'],
    { cwd: folder, stdio: 'inherit' },
  );
  assert.equal(node('use.mjs').trim(), 'open-object overloaded 1');
}

function tryZod(): void {
  writeFileSync(join(folder, 'schema.ts'), 'const Person = z.object({ age: z.number().min(1) });');
  assert.equal(JSON.parse(node('node_modules/.bin/formwork', 'adapt', 'schema.ts')).properties.age.type, 'number');
}

/** `unsourced` is there only if a PDF's text was read, which for the Chinese one takes the packed character maps. */
function tryPdfs(): void {
  const schema = {
    type: 'object',
    properties: { code: { type: 'string' } },
    required: ['code'],
    additionalProperties: false,
  };
  const request = {
    max_tokens: 8192,
    messages: [{ role: 'user', content: 'Read this.' }],
    output_config: { format: { type: 'json_schema', schema } },
  };
  const files = {
    'request.json': JSON.stringify(request),
    'cases.csv': 'file\nlatin.pdf\nchinese.pdf',
    'latin.pdf': textPdf([['Invoice A-2041 from Globex Ltd']]),
    'chinese.pdf': chinesePdf(['增值税专用发票', '价税合计一千二百元']),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const printed = node(
    'node_modules/.bin/formwork',
    'run',
    'request.json',
    '--cases',
    'cases.csv',
    '--target',
    'simulator',
  );
  assert.deepEqual(
    printed
      .trim()
      .split('\n')
      .map((line) => Array.isArray(JSON.parse(line).unsourced)),
    [true, true],
  );
}

/** Follows the page's scripts to all that they load on demand, among which the full example must be. */
async function tryScripts(url: string, entries: string[]): Promise<void> {
  const paths = new Set(entries);
  let hasExample = false;
  for (const path of paths) {
    const response = await fetch(url + path);
    assert.match(response.headers.get('content-type') ?? '', /javascript|css/, path);
    const script = await response.text();
    hasExample ||= script.includes(BUYER.name);
    for (const [, name] of script.matchAll(/["'`]\.\/([\w.-]+-[\w-]{8}\.js)["'`]/g)) paths.add(`/assets/${name}`);
  }
  assert(hasExample, 'The full example is not served.');
}

const PDF_READER = ['pdf.js', 'pdf.worker.js', 'pdf.renderer.js', 'standard_fonts/LiberationSans-Regular.ttf'];

async function tryServer(): Promise<void> {
  const server = spawn('npx', ['--offline', 'formwork', '--port', '0'], {
    cwd: folder,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [printed] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
    const [url] = /http:\S+/.exec(String(printed)) ?? [];
    const page = await (await fetch(`${url}/`)).text();
    const assets = page.match(/\/assets\/[^"]+/g) ?? [];
    assert(assets.length > 0);
    await tryScripts(url as string, assets);
    for (const path of [
      '/view',
      '/present',
      '/viewer/viewer.js',
      ...PDF_READER.map((name) => `/${PDFJS_FOLDER}/${name}`),
    ])
      assert.equal((await fetch(url + path)).status, 200, path);
    const body = JSON.stringify({
      anthropic_version: 'vertex-2023-10-16',
      max_tokens: 8192,
      messages: [{ role: 'user', content: 'Hello' }],
    });
    assert.equal(
      (await fetch(`${url}/api/run?model=claude-sonnet-5-5&location=global`, { method: 'POST', body })).status,
      200,
    );
    assert.equal((await fetch(`${url}/api/snapshots/none`)).status, 404);
  } finally {
    process.kill(-(server.pid as number));
  }
}

try {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  npm(folder, 'install', '--engine-strict', source());
  tryLibrary();
  tryZod();
  tryPdfs();
  await tryServer();
  console.log(
    'The installed package serves the app, its PDF reader and the full example, reads PDFs, and its library imports with its types.',
  );
  execFileSync(process.execPath, ['--import', 'tsx', 'e2e/try-exports.ts'], { stdio: 'inherit' });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
