import { expect, test } from 'vitest';
import { readSettings } from './settings.ts';
import { UsageError } from './usage-error.ts';

test('ambient variables turn no upstream on', () => {
  const env = { ANTHROPIC_API_KEY: 'k', ANTHROPIC_VERTEX_PROJECT_ID: 'p', GOOGLE_CLOUD_PROJECT: 'p', PORT: '' };
  expect(readSettings(env)).toEqual({
    host: '127.0.0.1',
    port: 5757,
    proxy: { httpProxy: '', httpsProxy: '', noProxy: '' },
    store: { dataDir: expect.stringMatching(/.formwork$/) },
  });
});

test('flags win over variables', () => {
  const settings = readSettings({ PORT: 'x', FORMWORK_PROJECT: 'a' }, { port: '0', project: 'example.com:b' });
  expect(settings).toMatchObject({ port: 0, vertex: { project: 'example.com:b' } });
});

test('origins and proxies are normalised', () => {
  const env = { FORMWORK_PROJECT: 'p', FORMWORK_VERTEX_URL: 'https://Gateway.test/', HTTPS_PROXY: 'proxy.test:3128' };
  expect(readSettings(env)).toMatchObject({
    vertex: { origin: 'https://gateway.test' },
    proxy: { httpsProxy: 'http://proxy.test:3128' },
  });
});

test.each([
  ['PORT', '65536'],
  ['PORT', '80a'],
  ['FORMWORK_PROJECT', 'a/../b'],
  ['FORMWORK_VERTEX_URL', 'gateway.test'],
  ['FORMWORK_VERTEX_URL', 'https://gateway.test/v1'],
  ['FORMWORK_CLAUDE_URL', 'https://user:secret@gateway.test'],
  ['FORMWORK_CLAUDE_API_KEY', 'two secrets'],
  ['FORMWORK_ACCESS_TOKEN', 'fifteen-letters'],
  ['FORMWORK_VIEW_TOKEN', 'long enough, but with spaces'],
  ['FORMWORK_IAP_AUDIENCE', '1234.apps.example.test'],
  ['FORMWORK_DATABASE_URL', 'mysql://user:secret@db.test'],
  ['FORMWORK_PUBLIC_URL', 'https://team.test/formwork'],
  ['FORMWORK_MODELS', 'claude-*'],
  ['HTTPS_PROXY', 'ftp://user:secret@proxy.test'],
])('%s=%s is refused by name, without its value', (name, value) => {
  const read = () => readSettings({ FORMWORK_PROJECT: 'p', FORMWORK_CLAUDE_API_KEY: 'k', [name]: value });
  expect(read).toThrow(UsageError);
  expect(read).toThrow(`${name} must`);
  expect(read).not.toThrow(value);
});

test.each(['0.0.0.0', '::', '192.0.2.1', '127.0.0.1.example.test'])('the host %s is beyond loopback', (host) => {
  expect(() => readSettings({}, { host })).toThrow('--host must be a loopback address');
  expect(readSettings({ FORMWORK_ACCESS_TOKEN: 'sixteen-letters!' }, { host }).host).toBe(host);
  expect(readSettings({ FORMWORK_IAP_AUDIENCE: '/projects/1/apps/a' }, { host }).host).toBe(host);
});

test.each([
  [undefined, 'restricts no one'],
  ['sixteen-letters!', 'must differ'],
])('a view token beside the access token %s is refused', (FORMWORK_ACCESS_TOKEN, message) => {
  expect(() => readSettings({ FORMWORK_ACCESS_TOKEN, FORMWORK_VIEW_TOKEN: 'sixteen-letters!' })).toThrow(message);
});
