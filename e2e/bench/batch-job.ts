import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { open, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { serveBatches } from '../support/batch-service.ts';
import { cleanEnvironment } from '../support/environment.ts';
import { startGoogle } from '../support/google.ts';
import type { Row, Section } from './measure.ts';

const CLI = fileURLToPath(new URL('../../dist/node/cli.js', import.meta.url));
const MAX_MEGABYTES = 500;
/** `resourceUsage` would count the memory of the process that started it. */
const REPORT_MEMORY = `data:text/javascript,import { readFileSync } from 'node:fs';
process.on('exit', () => console.error(readFileSync('/proc/self/status', 'utf8')));`;

const DRAFT = `formwork: 1
adapt: true
schema:
  type: object
  required: [number, supplier, total, lines]
  properties:
    number: { type: string, pattern: '^INV-[0-9]+$' }
    supplier: { type: string, minLength: 2 }
    total: { type: number, minimum: 0 }
    lines:
      type: array
      maxItems: 50
      items:
        type: object
        required: [item, amount]
        properties: { item: { type: string }, amount: { type: number, minimum: 0 } }
messages: [{ role: user, content: 'Extract this invoice. {{text}}' }]
checks: { Lines add up: $sum(lines.amount) = total }
cases: table.csv
`;
const TERMS = 'Payment is due within thirty days, and the goods remain ours until they are paid for in full.\n'.repeat(
  14,
);

function* table(count: number): Generator<string> {
  yield 'text,expected.number,expected.supplier,expected.total\n';
  for (let row = 0; row < count; row++) {
    const text = `Invoice INV-${row} from Baltic Tools Ltd\nSteel bolts ${row}.00\nDelivery 20.00\nTotal ${row + 20}.00\n${TERMS}`;
    yield `"${text}",INV-${row},Baltic Tools Ltd,${row + 20}\n`;
  }
}

/** One answer in ten is wrong. */
function answerTo(prompt: string): string {
  const row = Number(/INV-(\d+)/.exec(prompt)?.[1]);
  const lines = [
    { item: 'Steel bolts', amount: row },
    { item: 'Delivery', amount: 20 },
  ];
  return JSON.stringify({
    number: `INV-${row}`,
    supplier: row % 10 ? 'Baltic Tools Ltd' : 'Baltic',
    total: row + 20,
    lines,
  });
}

const memoryRow = (work: string, peak: number): Row => ({
  work,
  ours: peak,
  unit: 'MB',
  target: `under ${MAX_MEGABYTES} MB`,
  isMet: peak < MAX_MEGABYTES,
});

/** The time is the whole command's, the stand-in's work included. */
async function measureJob(count: number): Promise<Row[]> {
  const google = await startGoogle();
  const service = serveBatches(google);
  service.answer = ({ body }) => answerTo(String(body.messages[0]?.content));
  const { variables, home, dispose } = await cleanEnvironment({ vertex: google });
  try {
    const [file, log] = [join(home, 'invoices.formwork.yaml'), join(home, 'log')];
    await writeFile(file, DRAFT);
    await pipeline(table(count), createWriteStream(join(home, 'table.csv')));
    const flags = [
      '--batch',
      'gs://bucket/jobs',
      '--location',
      'us-east5',
      '--max-cost',
      '10000',
      '--junit',
      join(home, 'report.xml'),
    ];
    async function run(results: string, ...more: string[]): Promise<{ time: number; peak: number }> {
      const [output, errors] = [await open(join(home, results), 'w'), await open(log, 'w')];
      const start = performance.now();
      const args = ['--import', REPORT_MEMORY, CLI, 'run', file, ...flags, ...more];
      await once(spawn(process.execPath, args, { env: variables, stdio: ['ignore', output.fd, errors.fd] }), 'close');
      const time = performance.now() - start;
      await Promise.all([output.close(), errors.close()]);
      const said = await readFile(log, 'utf8');
      if (!said.includes(`${count * 0.9} passed, ${count / 10} failed`)) throw new Error(`The job went wrong: ${said}`);
      const peak = Number(/VmHWM:\s+(\d+)/.exec(said)?.[1]) / 1024;
      return { time, peak };
    }
    const { time, peak } = await run('results.jsonl');
    service.objects.clear();
    const gated = await run('again.jsonl', '--baseline', join(home, 'results.jsonl'));
    const work = `run --batch, ${count.toLocaleString('en')} cases of 1.4 KB`;
    return [
      { work, ours: time, target: 'at most 2 ms a case', isMet: time <= 2 * count },
      memoryRow(`${work}: peak memory`, peak),
      memoryRow(`${work}, with a baseline: peak memory`, gated.peak),
    ];
  } finally {
    await dispose();
    await google.close();
  }
}

export const batchJob: Section = async () => [...(await measureJob(20_000)), ...(await measureJob(200_000))];
