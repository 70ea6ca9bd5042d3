import { simulatedTurns, withoutSimulatedTurns } from '../../../core/draft/simulated.ts';
import { pluralize } from '../../../core/wording.ts';
import { UsageError } from '../../usage-error.ts';
import { fileProblem } from '../input.ts';
import type { RunSetup } from './setup.ts';
import type { RunSource } from './source.ts';

/** Turns that no model wrote go to a real one only if the command line says so. */
export function withApprovedTurns(source: RunSource, { file, flags, target }: RunSetup): RunSource {
  const choice = flags['simulated-turns'];
  if (choice !== undefined && choice !== 'send' && choice !== 'remove')
    throw new UsageError('--simulated-turns must be remove or send.');
  if (choice === 'remove') return { ...source, draft: withoutSimulatedTurns(source.draft) };
  const { length } = simulatedTurns(source.draft);
  if (length === 0 || choice === 'send' || target === 'simulator') return source;
  throw fileProblem(
    file,
    `The conversation has ${pluralize(length, 'simulated turn')}, which no model wrote, so nothing was sent. Give --simulated-turns remove to run without, or --simulated-turns send to send anyway.`,
  );
}
