import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { serveBatches } from '../../../e2e/support/batch-service.ts';
import { runFormwork } from '../../../e2e/support/formwork.ts';
import { startGoogle } from '../../../e2e/support/google.ts';
import { answerWith, sendJson } from '../../../e2e/support/replies.ts';

vi.setConfig({ testTimeout: 60_000 });
const root = mkdtempSync(join(tmpdir(), 'formwork-job-'));
const data = join(root, 'data');
const google = await startGoogle();
function write(name, content) {
  writeFileSync(join(root, name), content);
  return join(root, name);
}
const DRAFT = `formwork: 1
adapt: true
schema: {type: object, properties: {code: {type: string, minLength: 2}}, required: [code]}
messages: [{role: user, content: "{{id}}"}]
checks: {Short: $length(code) < 5}
cases: table.csv
`;
const TABLE = 'id,expected.code\naa,aa\nbb,other\nc,c\nlonger,longer\n';
const VERTEX = ['--batch', 'gs://bucket/some path/', '--location', 'us-east5'];
const CLAUDE = ['--batch', '--target', 'claude'];
const run = (flags, options = {}) =>
  runFormwork(['run', join(root, 'a.formwork.yaml'), ...flags], {
    vertex: google,
    env: { FORMWORK_DATA_DIR: data, FORMWORK_CLAUDE_API_KEY: 'key' },
    ...options,
  });
const linesOf = ({ stdout }) =>
  stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const answer = ({ body }) => JSON.stringify({ code: String(body.messages[0].content) });
const isCreate = ({ url, body }) => /(?:Jobs|batches)$/.test(url) && body.length > 0;
const refuse = (response, code, status, message) => {
  sendJson(response, code, { error: { code, status, message } });
  return true;
};
/** Runs until a call fits, which `take` then gets. */
function runUntil(flags, fits, take = () => {}) {
  const terminated = new Promise((resolve) => {
    service.intercept = (call) => {
      if (!fits(call)) return false;
      take(call);
      resolve();
      return true;
    };
  });
  return run(flags, { terminated }).finally(() => {
    service.intercept = () => false;
  });
}
const isPoll = ({ url }) => /\/1001$/.test(url);
const createSilently = (call) => service.handle(call, { writeHead: () => ({ end() {} }), end() {} });
const keptRuns = () => (existsSync(join(data, 'unfinished/jobs')) ? readdirSync(join(data, 'unfinished/jobs')) : []);

let service = serveBatches(google);
beforeEach(() => {
  rmSync(data, { recursive: true, force: true });
  google.calls.length = 0;
  service = Object.assign(serveBatches(google), { answer });
  write('a.formwork.yaml', DRAFT);
  write('table.csv', TABLE);
});
afterAll(async () => {
  rmSync(root, { recursive: true });
  await google.close();
});

describe.each([
  ['Vertex', VERTEX, []],
  ['Message Batches', CLAUDE, CLAUDE.slice(1)],
])('%s', (_, flags, onlineFlags) => {
  test('sends the bodies and prints the lines of an online run', async () => {
    const sent = [];
    service.answer = (request) => sent.unshift(request.body) && answer(request);
    const job = await run([...flags, '--junit', join(root, 'report.xml')]);
    google.calls.length = 0;
    google.onCall = (call, response) => answerWith(answer({ body: JSON.parse(call.body) }))(call, response);
    const online = await run(onlineFlags);
    const comparable = (exit) => linesOf(exit).map(({ usage, cost_usd, ...line }) => line);
    expect(comparable(job)).toEqual(comparable(online));
    expect(linesOf(job).map(({ correct }) => correct)).toEqual([true, false, false, false]);
    expect(linesOf(job)[0].cost_usd).toBe(flags === CLAUDE ? 0.0015 : 0.00165);
    expect(sent).toEqual(
      expect.arrayContaining(google.calls.map(({ body }) => ({ ...JSON.parse(body), stream: undefined }))),
    );
    expect(readFileSync(join(root, 'report.xml'), 'utf8')).toContain('tests="4" failures="3"');
    expect([job.code, keptRuns()]).toEqual([1, []]);
  });

  test('a stopped run says how to cancel, and is picked up whatever the spending limit', async () => {
    const stopped = await runUntil(flags, isPoll);
    expect(stopped.stderr).toMatch(/curl -X POST .*\/1001[:/]cancel'/);
    const again = await run([...flags, '--max-cost', '0.0001', '--min-correct', '25%']);
    expect([stopped.code, again.code, linesOf(again).length, service.jobs.length]).toEqual([1, 0, 4, 1]);
  });

  test('a job whose creation went unanswered is found, and an earlier one is not taken for it', async () => {
    await run(flags);
    await runUntil(flags, isCreate, createSilently);
    const again = await run(flags);
    expect(again.stderr).toContain('Found job 1002');
    expect([linesOf(again)[0].correct, service.jobs.length]).toEqual([true, 2]);
  });

  test.each([true, false])('a 503 from the create call gives one job (created: %s)', async (isCreated) => {
    service.intercept = (call, response) => {
      if (!isCreate(call)) return false;
      service.intercept = () => false;
      if (isCreated) createSilently(call);
      return refuse(response, 503, 'UNAVAILABLE', 'Try again.');
    };
    expect([linesOf(await run(flags)).length, service.jobs.length]).toEqual([4, 1]);
  });

  test('--fresh cancels the running job, and changed work names it', async () => {
    service.state = 'RUNNING';
    await runUntil(flags, isPoll);
    await runUntil([...flags, '--fresh'], ({ url }) => /\/1002$/.test(url));
    write('table.csv', TABLE.replace('bb', 'dd'));
    const changed = await runUntil(flags, ({ url }) => /\/1003$/.test(url));
    expect(service.jobs.map(({ isCancelled }) => isCancelled)).toEqual([true, false, false]);
    expect(changed.stderr).toContain('An earlier job of this file, 1002, is still running');
  });

  test('variants on other models are other jobs', async () => {
    write('a.formwork.yaml', `${DRAFT}repeats: 2\nvariants: [{model: claude-opus-5-5}, {system: Be brief.}]\n`);
    const lines = linesOf(await run(flags));
    expect(service.jobs.map(({ count }) => count)).toEqual([16, 8]);
    expect(lines.map(({ variant }) => variant).join('')).toBe('AABBCC'.repeat(4));
    expect(lines.every(({ input, value }) => input.id === value.code)).toBe(true);
  });

  test('--variant and --repeats run one variant once, against its own lines of a baseline', async () => {
    write('a.formwork.yaml', `${DRAFT}repeats: 2\nvariants: [{model: claude-opus-5-5, system: Be brief.}]\n`);
    service.answer = (request) => (request.body.system ? '{"code":"wrong"}' : answer(request));
    const baseline = write('all.jsonl', (await run(flags)).stdout);
    const exit = await run([...flags, '--variant', 'b', '--repeats', '1', '--baseline', baseline]);
    expect(service.jobs.map(({ count }) => count)).toEqual([8, 8, 4]);
    expect(linesOf(exit).map(({ value }) => value.code)).toEqual(Array(4).fill('wrong'));
    expect([exit.code, linesOf(exit)[0].cost_usd]).toEqual([0, flags === CLAUDE ? 0.003 : 0.0033]);
  });

  test('the same command sends only the rows that got no answer, once, and prints them all', async () => {
    const failing = (rows) => (lines) =>
      lines.map((line) => {
        const { custom_id } = JSON.parse(line);
        const fails = rows.test(custom_id) && lines.length > 1;
        return fails ? JSON.stringify({ custom_id, status: 'Lost', result: { type: 'expired' } }) : line;
      });
    const counts = () => service.jobs.map(({ count }) => count);
    service.rewrite = (lines) => failing(lines.length === 4 ? /row-[24]-/ : /row-4-/)(lines);
    expect((await run([...flags, '--fresh'])).stderr).toMatch(/without --fresh .* only the 2 requests with no answer/);

    const overLimit = await run([...flags, '--max-cost', '0.0001']);
    expect(overLimit.stderr).toContain('Not sending the 2 requests');
    expect([linesOf(overLimit).length, counts()]).toEqual([4, [4]]);

    await runUntil(flags, ({ url }) => /\/1002$/.test(url));
    expect(linesOf(await run(flags)).map(({ value }) => value?.code)).toEqual(['aa', 'bb', 'c', undefined]);
    expect(counts()).toEqual([4, 2]);

    const last = await run(flags);
    expect(linesOf(last).map(({ value }) => value.code)).toEqual(['aa', 'bb', 'c', 'longer']);
    expect(last.stderr).not.toContain('Ignored');
    expect([counts(), keptRuns()]).toEqual([[4, 2, 1], []]);
  });

  test('attachments go into their requests', async () => {
    const image = Buffer.from('\x89PNG and so on', 'latin1');
    write('a.png', image);
    const sent = [];
    service.answer = ({ body }) => sent.push(body.messages[0].content[0].source.data) && '{}';
    await run([...flags, '--cases', write('files.csv', 'id,file\né,a.png\n')]);
    expect(sent).toEqual([image.toString('base64')]);
  });
});

test('failed, missing, torn, repeated and unknown rows are told apart', async () => {
  write('table.csv', 'id\naa\nbb\ncc\ndd\nee\n');
  const failed = (line, status) => JSON.stringify({ custom_id: JSON.parse(line).custom_id, status });
  const overloaded = '{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}';
  service.rewrite = ([e, d, c, b, a]) => [
    failed(a, 'Lost'),
    a,
    failed(a, 'Lost'),
    failed(b, `Failed: ${overloaded}`),
    c.slice(0, -20),
    d.replace(/row-4-\w+/, 'row-4-another'),
    failed(e, 'Internal error'),
  ];
  const exit = await run([...VERTEX, '--min-correct', '0']);
  expect(linesOf(exit).map(({ kind }) => kind)).toEqual(['ok', 'overloaded', 'unknown', 'unknown', 'unknown']);
  expect(exit.stderr).toContain('1 line that could not be read, 1 result with an unknown id, 2 duplicate results');
  expect(exit.stderr).toContain('Cases 3, 4: Missing');
  expect(exit.stderr).toContain('Case 5: No answer from the job: Internal error.');
  expect(exit.stderr).toMatch(/stay in gs:\/\/bucket\/some path\/formwork-/);
  expect(exit.code).toBe(1);
});

test.each(['FAILED', 'CANCELLED', 'EXPIRED', 'PARTIALLY_SUCCEEDED'])(
  'a job that is %s gives its rows',
  async (state) => {
    Object.assign(service, { state, rewrite: (lines) => lines.slice(-1) });
    expect(linesOf(await run(VERTEX)).map(({ kind }) => kind)).toEqual(['ok', 'unknown', 'unknown', 'unknown']);
  },
);

test('a job whose answers were not all found is read again, and not paid for again', async () => {
  service.rewrite = (lines) => lines.slice(1);
  expect((await run(VERTEX)).stderr).toContain('more answers than were found');
  service.rewrite = (lines) => lines;
  expect([linesOf(await run(VERTEX)).at(-1).kind, service.jobs.length, keptRuns()]).toEqual(['ok', 1, []]);
});

test('output that cannot be found at all is not paid for again', async () => {
  service.rewrite = () => [];
  await run(VERTEX);
  expect((await run(VERTEX)).stderr).toContain('more answers than were found');
  expect(service.jobs).toHaveLength(1);
});

test('a schema that is too complex for a job gets the command line’s remedy', async () => {
  const status = '{"type":"error","error":{"type":"invalid_request_error","message":"Schema is too complex."}}';
  service.rewrite = (lines) => lines.map((line) => JSON.stringify({ custom_id: JSON.parse(line).custom_id, status }));
  expect((await run(VERTEX)).stderr).toContain('Try Fit first');
  expect(keptRuns()).toEqual([]);
});

test('an expired token, server errors and a broken download are outlasted', async () => {
  const faults = [
    [isPoll, (response) => refuse(response, 401, 'UNAUTHENTICATED', 'Invalid authentication credentials.')],
    [isPoll, (response) => refuse(response, 503, 'UNAVAILABLE', 'Try again.')],
    [
      ({ url }) => url.includes('alt=media'),
      (response) => response.write([...service.objects.values()][1].subarray(0, -30), () => response.destroy()),
    ],
  ];
  service.intercept = (call, response) => faults[0]?.[0](call) === true && Boolean(faults.shift()[1](response) || 1);
  const exit = await run(VERTEX);
  expect([faults.length, linesOf(exit).map(({ value }) => value.code)]).toEqual([0, ['aa', 'bb', 'c', 'longer']]);
  expect(exit.stderr).not.toContain('Ignored');
});

test.each([
  [
    'a row',
    {
      rewrite: (lines) =>
        lines.map((line) => line.replace('"status":""', '"status":"output_config: Extra inputs are not permitted"')),
    },
  ],
  ['the job', { state: 'FAILED', error: 'Field output_config is not supported.', rewrite: () => [] }],
])('a refusal of structured outputs by %s is plain', async (_, script) => {
  Object.assign(service, script);
  expect((await run(VERTEX)).stderr).toContain('Vertex’s batch service refused structured outputs');
});

test.each([
  ['/upload/', 403, 'PERMISSION_DENIED', 'No storage.objects.create access.', '--role=roles/storage.objectUser'],
  ['/upload/', 404, 'NOT_FOUND', 'The specified bucket does not exist.', 'gcloud storage buckets create gs://bucket'],
  [
    'Jobs',
    403,
    'PERMISSION_DENIED',
    'Permission aiplatform.batchPredictionJobs.create denied.',
    'roles/aiplatform.user',
  ],
  ['Jobs', 400, 'FAILED_PRECONDITION', 'The agent does not have storage.objects.get access.', 'gcp-sa-aiplatform'],
])('%s answering %d gets its remedy', async (path, code, status, message, remedy) => {
  service.intercept = ({ url }, response) => url.includes(path) && refuse(response, code, status, message);
  const exit = await run(VERTEX);
  expect(exit.stderr).toContain(remedy);
  expect([exit.code, exit.stdout, keptRuns()]).toEqual([1, '', []]);
});

test.each([
  [['--batch', 'gs://bucket/x'], '', 'europe-north1'],
  [['--batch', 'gs://bucket/x', '--location', 'eu'], '', 'single region'],
  [['--batch', '--location', 'us-east5'], '', 'gs://BUCKET/PREFIX'],
  [['--batch', 'gs://BUCKET/PREFIX', '--location', 'us-east5'], '', 'Replace BUCKET'],
  [[...VERTEX, '--variant', 'C'], 'variants: [{effort: low}]', 'variants: A, B.'],
  [[...VERTEX, '--repeats', '0'], '', 'from 1 to 10'],
  [['--batch', '--target', 'simulator'], '', 'simulator'],
  [[...VERTEX, '--max-cost', '0.001'], '', 'nothing was uploaded'],
  [VERTEX, 'tools: [{name: find, result: none}]', 'several turns'],
])('%j is refused before any call', async (flags, more, words) => {
  write('a.formwork.yaml', DRAFT + more);
  const exit = await run(flags);
  expect(exit.stderr).toContain(words);
  expect([exit.code, google.calls.length, keptRuns()]).toEqual([2, 0, []]);
});

test('a draft file’s table may be longer than an online run’s, and must be within its folder', async () => {
  write('table.csv', `id\n${Array.from({ length: 5001 }, (_, row) => String(row).padStart(4, 'x')).join('\n')}`);
  const exit = await run([...VERTEX, '--max-cost', '100']);
  expect([exit.code, linesOf(exit).length, linesOf(exit).at(-1).value.code]).toEqual([0, 5001, '5000']);
  write('a.formwork.yaml', DRAFT.replace('table.csv', '../table.csv'));
  expect((await run(VERTEX)).stderr).toContain('outside the folders');
});
