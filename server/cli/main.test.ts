import { expect, test } from 'vitest';
import { runFormwork } from '../../e2e/support/formwork.ts';
import { version } from '../../package.json';
import { formworkForTest, googleForTest } from '../testing.ts';

test('prints its version and its help', async () => {
  expect(await runFormwork(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
  expect(await runFormwork(['--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('--port N') });
});

test.each([
  [['constructor'], 'There is no command "constructor"'],
  [['--prot', '1'], "Unknown option '--prot'"],
  [['serve', 'extra'], 'extra is not a folder'],
  [['--port', 'many'], '--port must be a number'],
])('%j is a usage error', async (args, message) => {
  expect(await runFormwork(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('a port in use gets a message and no stack', async () => {
  const { port } = new URL((await googleForTest()).origin);
  const { code, stderr } = await runFormwork(['--port', port]);
  expect(code).toBe(2);
  expect(stderr).toMatch(new RegExp(`^formwork: Port ${port} on 127.0.0.1 is already in use[^\n]*\n$`));
});

test('serve prints its URL first, and takes the project as a flag', async () => {
  const app = await formworkForTest({ args: ['serve', '--port', '0', '--project', 'from-flag'] });
  expect(app.output.stdout.split('\n')[0]).toBe(`Formwork is running at ${app.url}`);
  expect((await fetch(`${app.url}/healthz`)).status).toBe(200);
  const config = await (await fetch(`${app.url}/api/config`)).json();
  expect(config).toMatchObject({ targets: ['vertex', 'simulator'], project: 'from-flag' });
  expect(app.output.stderr).toBe('');
});
