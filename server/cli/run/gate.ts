import { createReadStream, fstatSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { Baseline, type ResultLine, readResultLine } from '../../../core/cases/baseline.ts';
import { gotNoAnswer, variantDrafts } from '../../../core/cases/batch.ts';
import { type Gate, readShare } from '../../../core/cases/gate.ts';
import type { Scorer } from '../../../core/cases/scorer.ts';
import { UsageError } from '../../usage-error.ts';
import { fileProblem } from '../input.ts';

export const GATE_OPTIONS = { baseline: { type: 'string' }, 'min-correct': { type: 'string' } } as const;

export async function isStandardOutput(file: string): Promise<boolean> {
  const [own, output] = [await stat(file).catch(() => undefined), fstatSync(process.stdout.fd)];
  return output.isFile() && own?.dev === output.dev && own.ino === output.ino;
}

/** Line by line, as results repeat each input and can be far larger than their table. */
async function readResults(file: string): Promise<ResultLine[]> {
  const lines: ResultLine[] = [];
  let number = 0;
  try {
    const input = file === '-' ? process.stdin : createReadStream(file);
    for await (const text of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      number++;
      if (!text.trim()) continue;
      const line = readResultLine(text.trim());
      if (!line)
        throw fileProblem(file, 'This is not a result line. A baseline is the output of a run, in UTF-8.', number);
      lines.push(line);
    }
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    throw fileProblem(file, `Cannot read the baseline: ${code === 'ENOENT' ? 'there is no such file' : message}.`);
  }
  return lines;
}

/** A variant that runs alone is A. Of a baseline with several, its own lines are the ones to compare with. */
function linesFor(letter: string | undefined, lines: ResultLine[]): ResultLine[] {
  if (letter === undefined || lines.every(({ variant }) => variant === 'A')) return lines;
  return lines.filter(({ variant }) => variant === letter.toUpperCase()).map((line) => ({ ...line, variant: 'A' }));
}

async function readBaseline(
  file: string,
  letter: string | undefined,
  { draft, examinesAnswers }: Scorer,
  isSimulated: boolean,
): Promise<Baseline> {
  if (await isStandardOutput(file))
    throw fileProblem(
      file,
      'The results are being written over the baseline. Restore it if the shell has emptied it, and write them to another file.',
    );
  const lines = await readResults(file);
  if (lines.length === 0) throw fileProblem(file, 'The baseline is empty. Make one with a run that has no --baseline.');
  if (lines.some((line) => !gotNoAnswer(line) && line.simulated !== isSimulated))
    throw fileProblem(
      file,
      isSimulated
        ? 'The baseline has real answers, and this run would be simulated.'
        : 'The baseline has simulated answers, which say nothing about a real run.',
    );
  const baseline = new Baseline(linesFor(letter, lines), draft);
  if (!variantDrafts(draft).some((_, variant) => baseline.covers(variant)))
    throw fileProblem(file, 'The baseline has no answer to any of these cases. They are matched by their input.');
  if (!examinesAnswers && lines.some((line) => line.misses || line.failed_checks))
    throw fileProblem(file, 'The baseline was scored, and this run has no expected values or checks to score by.');
  return baseline;
}

function readFloor(text: string, scorer: Scorer): number {
  const share = readShare(text);
  if (share === undefined) throw new UsageError('--min-correct must be a share from 0 to 1, such as 0.9 or 90%.');
  if (!scorer.examinesAnswers)
    throw new UsageError('--min-correct needs expected values or checks. Without them, no case counts as correct.');
  return share;
}

/** Refuses a gate that could tell nothing, before any call is paid for. */
export async function readGate(
  { baseline, variant, 'min-correct': floor }: { baseline?: string; variant?: string; 'min-correct'?: string },
  scorer: Scorer,
  isSimulated: boolean,
): Promise<Gate> {
  return {
    minCorrect: floor === undefined ? undefined : readFloor(floor, scorer),
    baseline: baseline === undefined ? undefined : await readBaseline(baseline, variant, scorer, isSimulated),
  };
}
