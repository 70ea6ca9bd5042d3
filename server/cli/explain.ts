import { parseArgs } from 'node:util';
import { diagnoseAlone } from '../../core/reply/diagnose.ts';
import { readPasted } from '../../core/reply/pasted.ts';
import { UsageError } from '../usage-error.ts';
import { diagnosisLines } from './explain-print.ts';
import { explainWith, type Placed } from './explain-request.ts';
import { fileProblem, printable, readInput } from './input.ts';

const OPTIONS = { request: { type: 'string' }, name: { type: 'string' }, json: { type: 'boolean' } } as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [file = '-', ...more] = positionals;
  if (more.length > 0) throw new UsageError('explain takes one file. Give the request with --request.');
  if (file === '-' && values.request === '-') throw new UsageError('Only one of the two can be standard input.');
  if (file === '-' && process.stdin.isTTY) console.error('Paste the error or the reply, then press Ctrl+D.');

  const log = await readInput(file);
  const pasted = readPasted(log);
  if (!pasted)
    throw fileProblem(
      file === '-' ? 'standard input' : file,
      'No error or reply from the API was found. Copy the whole line, with its status or its JSON.',
    );
  const { diagnosis, place }: Placed =
    values.request === undefined
      ? { diagnosis: diagnoseAlone(pasted) }
      : await explainWith(values.request, log, pasted, values.name);

  const wantsRequest = diagnosis.cause === 'unchecked' || diagnosis.kind === 'schema-rejected';
  const hint = wantsRequest && !values.request ? ['Add --request FILE to compare it with the request or schema.'] : [];
  if (values.json) console.log(JSON.stringify({ ...diagnosis, status: pasted.status, place }, null, 2));
  else console.log([...diagnosisLines(diagnosis, place), ...hint].map(printable).join('\n'));
  const isFine = (diagnosis.kind === 'ok' || diagnosis.kind === 'tool-call') && diagnosis.cause !== 'suspect';
  return isFine ? 0 : 1;
}
