import { cpus } from 'node:os';
import { readCommandLine } from '../fixtures/cases.ts';
import { adapt } from './adapt.ts';
import { batchJob } from './batch-job.ts';
import { batches } from './cases.ts';
import { check } from './check.ts';
import { cli } from './cli.ts';
import { features } from './features.ts';
import { fix } from './fix.ts';
import { invoices } from './invoices.ts';
import { load } from './load.ts';
import type { Section } from './measure.ts';
import { memory } from './memory.ts';
import { pdf } from './pdf.ts';
import { present } from './present.ts';
import { relay } from './relay.ts';
import { resume } from './resume.ts';
import { scoring } from './scoring.ts';
import { sources } from './sources.ts';
import { stream } from './stream.ts';
import { streams } from './streams.ts';
import { typing } from './typing.ts';

const SECTIONS: Record<string, Section> = {
  check,
  fix,
  adapt,
  sources,
  pdf,
  present,
  scoring,
  invoices,
  load,
  typing,
  cli,
  relay,
  streams,
  stream,
  features,
  cases: batches,
  'batch-job': batchJob,
  resume,
  memory,
};
const WIDTHS = [52, 10, 10, 28, 9, 26];

const print = (...cells: string[]): void =>
  console.log(cells.map((cell, index) => cell.padEnd(WIDTHS[index] ?? 0)).join(' '));
const ms = (time: number): string => `${time.toFixed(time < 10 ? 2 : 0)} ms`;

const { cases, sections } = readCommandLine('bench', SECTIONS);
console.log(`Medians on ${cpus().length} x ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
print('Work', 'Ours', 'Peer', '', 'Peer/ours', 'Target', '');
for (const [, section] of sections) {
  for (const { work, ours, unit, peer, target, isMet } of await section(cases)) {
    const compared = peer ? [ms(peer.time), peer.name, `${(peer.time / ours).toFixed(2)}x`] : ['', '', ''];
    print(work, unit ? `${Math.round(ours)} ${unit}` : ms(ours), ...compared, target, isMet ? 'met' : 'MISSED');
    if (!isMet) process.exitCode = 1;
  }
}
