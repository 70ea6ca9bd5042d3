import { parseArgs } from 'node:util';
import { unreadRule } from '../../core/draft/unread.ts';
import { isDraftFileName } from '../../core/draft-file/name.ts';
import { excerpt } from '../../core/import/excerpt.ts';
import { type Fixed, fixAll, fixAllFilter } from '../../core/rules/fix.ts';
import type { Finding } from '../../core/rules/rule.ts';
import { pluralize } from '../../core/wording.ts';
import { UsageError } from '../usage-error.ts';
import { type Checkable, checkable, type Flags, type NamedFinding } from './checkable.ts';
import {
  checkForm,
  checkWhere,
  FORM_OPTIONS,
  printable,
  printError,
  printNotes,
  readInput,
  rewriteFile,
  WHERE_OPTIONS,
} from './input.ts';

const flag = { type: 'boolean' } as const;
const OPTIONS = {
  ...WHERE_OPTIONS,
  ...FORM_OPTIONS,
  json: flag,
  fix: flag,
  unsafe: flag,
  strict: flag,
  tool: flag,
  adapt: flag,
};

type FileFinding = NamedFinding & { file: string };

const isUnread = ({ rule }: Finding): boolean => rule === unreadRule.name;

/** Works from the last range to the first, so that no fix shifts a range that is yet to come. */
function fixed(original: string, { editable }: Checkable, unsafe: boolean): Fixed {
  let text = original;
  const applied = editable.toReversed().flatMap(({ range, subject }) => {
    const part = excerpt(text, range);
    const result = fixAll(part.text, subject, fixAllFilter(unsafe));
    if (result.applied.length > 0) text = part.replace(result.text);
    return result.applied;
  });
  return { text, applied };
}

/** `isRefused` says that `--fix` had work to do in a form that it cannot write. */
async function checkFile(
  file: string,
  flags: Flags & { fix?: boolean; unsafe?: boolean },
): Promise<{ findings: FileFinding[]; isRefused: boolean }> {
  if (isDraftFileName(file)) return (await import('./check-draft.ts')).checkDraftFile(file, flags);
  const original = await readInput(file);
  let read = await checkable(file, original, flags);
  const { text, applied } = flags.fix ? fixed(original, read, flags.unsafe === true) : { text: original, applied: [] };
  if (text !== original) {
    await rewriteFile(file, original, text);
    for (const { fix, pointer } of applied)
      printError(`${file}: fixed ${pointer || '/'}: ${fix?.title}${fix?.safe ? '' : ' (changes the meaning)'}`);
    read = await checkable(file, text, flags);
  }
  const { findings, notes } = await read.check();
  printNotes(file, notes);
  if (read.editable.length > 0) return { findings: findings.map((each) => ({ file, ...each })), isRefused: false };
  const isRefused = flags.fix === true && findings.some((each) => each.fix && fixAllFilter(true)(each));
  const advice = 'Change it yourself, or let formwork adapt print a schema that fits.';
  if (isRefused) printError(`formwork: ${file}: --fix cannot keep this form (${read.form}). ${advice}`);
  return { findings: findings.map((each) => ({ file, ...each, fix: undefined })), isRefused };
}

function formatFinding({ file, line, column, schema = '', pointer, severity, message, rule }: FileFinding): string {
  const withoutLine = rule === unreadRule.name ? file : `${file}: ${schema}#${pointer}`;
  const place = line ? `${file}:${line}:${column}` : withoutLine;
  return printable(`${place}: ${severity}: ${message} [${rule}]`);
}

function summary(findings: Finding[]): string {
  const counts = ['error', 'warning', 'hint'].map(
    (name) => [findings.filter(({ severity }) => severity === name).length, name] as const,
  );
  const [safe, all] = [false, true].map(
    (unsafe) =>
      findings.filter((finding) => finding.fix && !finding.fix.location && fixAllFilter(unsafe)(finding)).length,
  );
  const total =
    counts.flatMap(([count, name]) => (count > 0 ? [pluralize(count, name)] : [])).join(', ') || 'No problems';
  const fixable = [safe && `--fix fixes ${safe}`, all !== safe && `--fix --unsafe fixes ${all}`]
    .filter(Boolean)
    .join('; ');
  return `${total}.${fixable && ` ${fixable}.`}`;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals: files } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  checkWhere(values);
  checkForm(values);
  if (files.length === 0) throw new UsageError('check needs at least one file.');
  if (values.unsafe && !values.fix) throw new UsageError('--unsafe goes with --fix.');
  if (values.fix && files.includes('-'))
    throw new UsageError('--fix rewrites files, so it cannot take standard input.');

  let findings: FileFinding[] = [];
  let unreadable = false;
  for (const file of files) {
    try {
      const checked = await checkFile(file, values);
      findings = findings.concat(checked.findings);
      unreadable ||= checked.isRefused;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      console.error(`formwork: ${error.message}`);
      unreadable = true;
    }
  }

  if (values.json) console.log(JSON.stringify(findings, null, 2));
  else if (findings.length > 0 || !unreadable)
    console.log([...findings.map(formatFinding), summary(findings)].join('\n'));
  if (unreadable || findings.some(isUnread)) return 2;
  return findings.some(({ severity }) => severity === 'error' || (values.strict && severity === 'warning')) ? 1 : 0;
}
