import { spawnSync } from 'node:child_process';
import { describe, test } from 'vitest';
import { ACCESS_TOKEN, PROJECT, startGoogle } from '../../e2e/support/google.ts';
import { answerWith, eventText, failWith, message, messageEvents } from '../../e2e/support/replies.ts';
import { adaptSchema } from '../adapt/adapter.ts';
import { withFiles } from '../api/files.ts';
import { newMessage } from '../draft/draft.ts';
import { prepareRequest } from '../draft/prepare.ts';
import { exportDraft } from './export.ts';
import {
  API_KEY,
  AWKWARD,
  closed,
  draftWith,
  essence,
  ORDER,
  ORDER_ANSWER,
  PWSH,
  PYTHON,
  runFiles,
  TREE,
  TREE_ANSWER,
  WITH_INPUTS,
} from './testing.ts';

const SCAN = { hash: 'a'.repeat(64), name: '../my "scan".png', mediaType: 'image/png', size: 5 };
const THINKING = { type: 'thinking', thinking: '', signature: 'c2ln' };
const contentOf = (hash) => `bytes of ${hash}`;
const filled = (text) => withFiles(text, async (hash) => btoa(contentOf(hash)));

/** The folder holds only what the Code tab offers. */
async function run(draft, choice, handler, more = []) {
  const google = await startGoogle();
  google.onCall = handler;
  const { files, attachments } = exportDraft(draft, choice);
  const written = await Promise.all(files.map(async ({ name, text }) => ({ name, text: await filled(text) })));
  const saved = attachments.map(({ name, hash }) => ({ name, text: contentOf(hash) }));
  const ran = await runFiles([...written, ...saved, ...more], google);
  await google.close();
  const preview = await filled(prepareRequest(draft, choice.api).request);
  return { ...ran, call: google.calls[0], preview };
}

const parsed = (body) => JSON.parse(String(body));
const image = (digit, name) => ({ ...SCAN, hash: digit.repeat(64), name });
const BETAS = ['task-budgets-2026-03-13', 'compact-2026-01-12'];

const HAS_JQ = spawnSync('jq', ['--version']).status === 0;
const VARIANTS = {
  curl: HAS_JQ,
  'curl-inline': HAS_JQ,
  typescript: true,
  zod: true,
  python: PYTHON,
  pydantic: PYTHON,
  powershell: PWSH,
};

for (const [variant, isAvailable] of Object.entries(VARIANTS)) {
  const isShell = /curl|powershell/.test(variant);
  describe.skipIf(!isAvailable)(variant, { timeout: 120_000 }, () => {
    test.for([
      ['vertex', true],
      ['claude', false],
    ])('sends the preview to %s and prints the answer (stream: %s)', async ([api, stream], { expect }) => {
      const draft = draftWith(
        ORDER,
        { messages: [{ ...newMessage('user', AWKWARD), files: [SCAN] }], extra: '{"novel": {"a": [1]}}', betas: BETAS },
        { stream, max_tokens: 64_000, temperature: 0.5 },
      );
      const answer = answerWith([THINKING, { type: 'text', text: JSON.stringify(ORDER_ANSWER) }]);
      const { call, preview, stdout, stderr } = await run(draft, { variant, api }, answer);
      expect(stderr).toBe('');
      expect(JSON.parse(stdout)).toEqual(ORDER_ANSWER);
      expect(call.headers['anthropic-beta']).toBe(BETAS.join(','));
      expect(JSON.parse(String(call.body))).toEqual(JSON.parse(preview));
      if (isShell) expect(String(call.body)).toBe(`${preview}\n`);
      if (api === 'claude') expect(call.headers['x-api-key'] ?? call.headers.authorization).toContain(API_KEY);
      expect(call).toMatchObject(
        api === 'claude'
          ? { url: '/v1/messages', headers: { 'anthropic-version': '2023-06-01' } }
          : {
              url: `/v1/projects/${PROJECT}/locations/global/publishers/anthropic/models/${draft.model}:streamRawPredict`,
              headers: { authorization: `Bearer ${ACCESS_TOKEN}` },
            },
      );
    });

    test.for([
      ['vertex', '2026-10-21'],
      ['claude', 'vertex-2023-10-16'],
    ])('sends %s a case’s file and pasted images of one name (%s)', async ([api, anthropic_version], { expect }) => {
      const pasted = [image('1', 'image.png'), image('2', 'image.png'), image('1', 'again.png')];
      const cases = {
        columns: ['file', 'note'],
        rows: [
          ['other.png', 'first'],
          ['Image.PNG', AWKWARD],
        ],
        files: [image('3', 'other.png'), image('4', 'Image.PNG')],
        selected: 1,
      };
      const messages = [{ ...newMessage('user', 'Read {{note}}'), files: pasted }];
      const parts = { messages, cases, model: 'claude-haiku-4-5@20251001', location: 'europe-west1', betas: [] };
      const draft = draftWith(ORDER, parts, { anthropic_version, stream: api === 'claude' });
      const { call, preview, failed } = await run(draft, { variant, api }, answerWith(JSON.stringify(ORDER_ANSWER)));
      expect(failed).toBe(false);
      expect(preview).toContain(btoa(contentOf('4'.repeat(64))));
      expect(parsed(call.body)).toEqual(parsed(preview));
      expect(call.headers).not.toHaveProperty('anthropic-beta');
      if (api === 'claude') expect(call.headers['anthropic-version']).toBe('2023-06-01');
      else expect(call.url).toContain(`/europe-west1/publishers/anthropic/models/${draft.model}:rawPredict`);
    });

    test.skipIf(isShell)('imported, it sends nothing until it is called with another case', async ({ expect }) => {
      const draft = draftWith(ORDER, { ...WITH_INPUTS, cache: true });
      const [, customerName, className, note] = WITH_INPUTS.cases.rows[1].map((cell) => JSON.stringify(cell));
      const pdf = JSON.stringify(contentOf('3'.repeat(64)));
      const caller = variant.startsWith('py')
        ? {
            name: 'caller.py',
            text: `from main import extract\nextract(b${pdf}, ${customerName}, ${className}, ${note})`,
          }
        : {
            name: 'caller.mts',
            text: `import { extract } from "./main.mts";
await extract({ pdf: Buffer.from(${pdf}), customerName: ${customerName}, classText: ${className}, note: ${note} });`,
          };
      const google = await startGoogle();
      google.onCall = answerWith(JSON.stringify(ORDER_ANSWER));
      const { files } = exportDraft(draft, { variant, api: 'vertex' });
      const ran = await runFiles([caller, ...files, { name: 'sample.png', text: contentOf('1'.repeat(64)) }], google);
      await google.close();
      const other = prepareRequest({ ...draft, cases: { ...draft.cases, selected: 1 } }, 'vertex');
      expect(ran).toEqual({ failed: false, stdout: '', stderr: '' });
      expect(google.calls.map(({ body }) => parsed(body))).toEqual([parsed(await filled(other.request))]);
    });

    test.runIf(isShell).for([true, false])('prints numbers as written (stream: %s)', async (stream, { expect }) => {
      const written = '{"id":12345678901234567890,"x":[-0.12345678901234567890123,1E+400],"s":"7 \\"8\\" é\\\\"}';
      const tools = [{ id: 't', name: 'pay', description: '', strict: false, schema: '{"type": "object"}' }];
      const draft = draftWith(ORDER, { tools }, { stream });
      const answered = await run(draft, { variant, api: 'claude' }, answerWith(written));
      expect(answered).toMatchObject({ failed: false, stdout: `${written}\n` });

      const blocks = [{ type: 'tool_use', id: 'toolu_1', name: 'pay', input: 0 }];
      const reply = stream
        ? messageEvents(blocks, 'tool_use').map(eventText).join('').replace('"0"', JSON.stringify(written))
        : JSON.stringify(message(blocks, 'tool_use')).replace('"input":0', `"input":${written}`);
      const called = await run(draft, { variant, api: 'claude' }, (_call, response) => response.end(reply));
      expect(called).toMatchObject({ failed: false, stdout: `{"tool": "pay", "input": ${written}}\n` });
    });

    test.runIf(isShell)('fails on an answer that is not JSON', async ({ expect }) => {
      const ran = await run(draftWith(ORDER), { variant, api: 'claude' }, answerWith('{"class": '));
      expect(ran).toMatchObject({ failed: true, stdout: '' });
    });

    test.runIf(variant === 'python')('checks each format, and patterns without Adapt', async ({ expect }) => {
      const right = {
        'date-time': '2027-01-02T03:04:05Z',
        time: '09:30:00Z',
        duration: 'P3DT4H',
        hostname: 'example.com',
        'idn-hostname': 'example.com',
        uri: 'https://example.com/a',
        iri: 'https://example.com/a',
        'uri-template': '/a/{b}',
        'json-pointer': '/a',
      };
      const word = { type: 'string', pattern: '^(?<word>a)$' };
      const answer = (format, value) =>
        run(
          draftWith(closed({ word, value: { type: 'string', format } })),
          { variant, api: 'claude' },
          answerWith(JSON.stringify({ word: 'a', value })),
        );
      const all = closed({ word, ...Object.fromEntries(Object.keys(right).map((format) => [format, { format }])) });
      const ran = await run(
        draftWith(all),
        { variant, api: 'claude' },
        answerWith(JSON.stringify({ word: 'a', ...right })),
      );
      expect(ran).toMatchObject({ failed: false, stderr: '' });
      for (const format of ['date-time', 'duration', 'hostname', 'uri'])
        expect((await answer(format, '{ wrong')).stderr).toContain(`is not a '${format}'`);
    });

    test.runIf(variant === 'python')(
      'fails before the call where a format’s package is missing',
      async ({ expect }) => {
        const draft = draftWith(closed({ at: { type: 'string', format: 'date-time' } }));
        const missing = { name: 'rfc3339_validator.py', text: 'raise ImportError("not installed")' };
        const ran = await run(draft, { variant, api: 'claude' }, answerWith('{"at": "soon"}'), [missing]);
        expect(ran).toMatchObject({ failed: true, call: undefined, stderr: expect.stringContaining('not installed') });
      },
    );

    test('reports the stop reason of a cut-off answer, and prints none of it', async ({ expect }) => {
      const ran = await run(draftWith(ORDER), { variant, api: 'claude' }, answerWith('{"class": "fi', 'max_tokens'));
      expect(ran).toMatchObject({ failed: true, stdout: '', stderr: expect.stringContaining('is max_tokens') });
    });

    test('prints a tool call, restored where the language can', async ({ expect }) => {
      const tools = [{ id: 't', name: 'plant-tree', description: AWKWARD, strict: true, schema: JSON.stringify(TREE) }];
      const draft = draftWith(ORDER, { tools, adapt: true });
      const input = adaptSchema(TREE, { use: 'tool' }).encode(TREE_ANSWER);
      const answer = answerWith([
        { type: 'text', text: 'One moment.' },
        { type: 'tool_use', id: 'toolu_1', name: 'plant-tree', input },
      ]);
      const { call, preview, stdout, stderr } = await run(draft, { variant, api: 'vertex' }, answer);
      expect(stderr).toBe('');
      expect(JSON.parse(stdout)).toEqual({ tool: 'plant-tree', input: isShell ? input : TREE_ANSWER });
      expect(parsed(call.body)).toEqual(parsed(preview));
      expect(call.headers).not.toHaveProperty('anthropic-beta');
    });

    test('with no schema, prints the text up to a stop sequence', async ({ expect }) => {
      const draft = draftWith(ORDER, { output: { enabled: false, schema: '' } }, { stop_sequences: ['END'] });
      const text = '2027-01-02T03:04:05Z';
      const ran = await run(draft, { variant, api: 'claude' }, answerWith(text, 'stop_sequence'));
      expect(ran).toMatchObject({ failed: false, stdout: `${text}\n` });
    });

    test.runIf(isShell)('shows the API’s error', async ({ expect }) => {
      const ran = await run(draftWith(ORDER), { variant, api: 'vertex' }, failWith(400, 'Policy violated'));
      expect(ran).toMatchObject({ failed: true, stderr: expect.stringContaining('Policy violated') });
    });

    test.skipIf(isShell)(
      'sends a fitted draft, restores its answer and checks what Fit gave up',
      async ({ expect }) => {
        const metrics = (each) => Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`m${n}`, each]));
        const metric = closed({ amount: { type: 'number' }, unit: { type: 'string' } });
        const schema = { ...closed({ ...metrics(metric), ...ORDER.properties }, ['_note']), $defs: ORDER.$defs };
        const value = { ...metrics({ amount: 1.5, unit: 'EUR' }), ...ORDER_ANSWER };
        const { encode, schema: fitted } = adaptSchema(schema, { fit: 20 });
        const answer = (given) =>
          run(
            draftWith(schema, { adapt: true, fit: 20 }),
            { variant, api: 'vertex' },
            answerWith(JSON.stringify(encode(given))),
          );
        const { call, stdout, stderr } = await answer(value);
        expect(stderr).toBe('');
        expect(JSON.parse(stdout)).toEqual(value);
        expect(parsed(call.body).output_config.format.schema).toEqual(fitted);
        const { m7: _, ...incomplete } = value;
        expect(await answer(incomplete)).toMatchObject({ failed: true, stderr: expect.stringContaining('m7') });
      },
    );

    test.skipIf(isShell)('holds an adapted answer to the original schema', async ({ expect }) => {
      const written = adaptSchema(TREE).encode({ ...TREE_ANSWER, scores: { a: 11 } });
      const draft = draftWith(TREE, { adapt: true }, { stream: false });
      const ran = await run(draft, { variant, api: 'vertex' }, answerWith(JSON.stringify(written)));
      expect(ran).toMatchObject({ failed: true, stdout: '', stderr: expect.stringMatching(/(than|to|of|<=) ?10/) });
    });

    test.skipIf(isShell)('takes what the page takes, in OpenAPI’s and JavaScript’s spellings', async ({ expect }) => {
      const schema = closed({
        note: { type: 'string', nullable: true },
        size: { type: 'string', enum: ['S'], nullable: true },
        point: { type: 'array', items: [{ type: 'number' }, { type: 'string' }] },
        re: { type: 'string', pattern: '^(?<word>\\w{1,64})$' },
        name: { type: 'string', pattern: '^\\p{L}\\w{0,63}$' },
        code: { type: 'string', pattern: '^(?!x)' },
      });
      const value = { note: null, size: null, point: [1.5, 'a'], re: 'ab', name: 'Kim', code: 'a' };
      const answer = answerWith(JSON.stringify(adaptSchema(schema).encode(value)));
      const { stdout, stderr } = await run(draftWith(schema, { adapt: true }), { variant, api: 'claude' }, answer);
      expect(stderr).toBe('');
      expect(JSON.parse(stdout)).toEqual(value);
    });

    test.skipIf(isShell).for(['vertex', 'claude'])(
      'sends %s big integers and keys as they are',
      async (api, { expect }) => {
        const schema = `{"type":"object","properties":{"b":{"const":12345678901234567890},"1":{"type":"null"}},"additionalProperties":false}`;
        const input = '{"z":"$& \\"é","2":[98765432109876543210]}';
        const blocks = `[{"type":"tool_use","id":"toolu_1","name":"pay","input":${input}}]`;
        const messages = [
          newMessage('user', 'Pay'),
          { ...newMessage('assistant'), blocks },
          newMessage('user', 'Go on'),
        ];
        const answer = answerWith('{"b":12345678901234567890}');
        const { call, stdout, stderr } = await run(draftWith(schema, { messages }), { variant, api }, answer);
        expect(stderr).toBe('');
        expect(String(call.body)).toContain(schema);
        expect(String(call.body)).toContain(input);
        if (variant.startsWith('py')) expect(stdout).toContain('12345678901234567890');
      },
    );

    test.runIf(/typescript|python/.test(variant))('follows `$dynamicRef`', async ({ expect }) => {
      const schema = {
        $dynamicAnchor: 'node',
        ...closed({ size: { type: 'integer', maximum: 5 }, parts: { type: 'array', items: { $dynamicRef: '#node' } } }),
      };
      const answer = (size) => {
        const written = adaptSchema(schema).encode({ size: 1, parts: [{ size, parts: [] }] });
        return run(draftWith(schema, { adapt: true }), { variant, api: 'claude' }, answerWith(JSON.stringify(written)));
      };
      expect(await answer(5)).toMatchObject({ failed: false });
      expect(await answer(6)).toMatchObject({ failed: true, stderr: expect.stringMatching(/6 is greater than/) });
    });

    test.skipIf(isShell)('takes 19.99 as a multiple of 0.01, and not 19.995', async ({ expect }) => {
      const schema = {
        $schema: 'https://json-schema.org/draft/2020-12/schema',
        ...closed({ price: { type: 'number', multipleOf: 0.01 }, parts: { type: 'array', items: { $ref: '#' } } }),
      };
      const answer = (price) => {
        const written = adaptSchema(schema).encode({ price: 1234567.89, parts: [{ price, parts: [] }] });
        return run(draftWith(schema, { adapt: true }), { variant, api: 'claude' }, answerWith(JSON.stringify(written)));
      };
      expect(await answer(19.99)).toMatchObject({ stderr: '', stdout: expect.stringContaining('19.99') });
      expect(await answer(19.995)).toMatchObject({ failed: true, stderr: expect.stringContaining('multiple of') });
    });

    test.runIf(/zod|pydantic/.test(variant))('`messages.parse` sends the same constraints', async ({ expect }) => {
      const schema = closed({
        'e-mail': { type: 'string', format: 'email' },
        kind: { enum: ['a', 'b'] },
        tags: { anyOf: [{ type: 'array', items: { type: 'integer' }, minItems: 1 }, { type: 'null' }] },
      });
      const value = { 'e-mail': 'kim@example.com', kind: 'a', tags: [1] };
      const draft = draftWith(schema, {}, { stream: false, output_config: { effort: 'low' } });
      const choice = { variant, api: 'vertex', method: 'parse' };
      const { call, preview, stdout } = await run(draft, choice, answerWith(JSON.stringify(value)));
      expect(exportDraft(draft, choice).files[0].text).toContain('messages.parse(');
      expect(JSON.parse(stdout)).toEqual(value);
      const [sent, previewed] = [call.body, preview].map(parsed);
      for (const { output_config: config } of [sent, previewed])
        config.format.schema = essence(config.format.schema, false);
      expect(sent).toEqual(previewed);
    });
  });
}
