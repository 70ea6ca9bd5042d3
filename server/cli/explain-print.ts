import type { Reply } from '../../core/import/found.ts';
import { diagnoseReply } from '../../core/reply/diagnose.ts';
import type { Diagnosis } from '../../core/reply/diagnosis.ts';
import { marksIn } from '../../core/reply/explain.ts';
import { placeName } from '../../core/wording.ts';
import { UsageError } from '../usage-error.ts';
import { fitRemedy } from './fit-notes.ts';

export type FilePlace = { file: string; line?: number; column?: number; pointer: string };

const placeLine = ({ file, line, column, pointer }: FilePlace): string =>
  line ? `At ${file}:${line}:${column}` : `At ${file}#${pointer}`;

/** The lines of a diagnosis, which have yet to be made printable. */
export function diagnosisLines(diagnosis: Diagnosis, place?: FilePlace): string[] {
  const { title, kind, apiMessage, detail, remedy, disagreement, commands = [], link } = diagnosis;
  const rest = [
    apiMessage && `The API said: ${apiMessage}`,
    place && placeLine(place),
    detail,
    ...marksIn(diagnosis).map(({ pointer, message }) => `${placeName(pointer)}: ${message}`),
    fitRemedy(diagnosis),
    remedy,
    disagreement,
    ...commands.map((command) => `  ${command}`),
    link && `${link.label}: ${link.url}`,
  ];
  return [`${title} [${kind}]`, ...rest.flatMap((line) => (line ? `  ${line}` : []))];
}

/** For a command that was given an error or a reply in place of a schema. */
export function notASchema(file: string, { text, message }: Reply, printable: (line: string) => string): UsageError {
  const lines = diagnosisLines(diagnoseReply({ body: text }));
  const next = `To compare it with its request: formwork explain ${file} --request FILE`;
  return new UsageError([`${file}: ${message}`, ...lines, next].map(printable).join('\n'));
}
