import { parseArgs } from 'node:util';
import { parseJson } from '../../core/json/parse.ts';
import { asObject } from '../../core/json/value.ts';
import { counted } from '../../core/reply/wording.ts';
import { checkText, type Subject } from '../../core/rules/check-text.ts';
import { fixAll, sweeps } from '../../core/rules/fix.ts';
import type { Finding } from '../../core/rules/rule.ts';
import { UsageError } from '../usage-error.ts';
import { checkWhere, printable, readInput, WHERE_OPTIONS, writeOutput } from './input.ts';

const flag = { type: 'boolean' } as const;
const OPTIONS = { ...WHERE_OPTIONS, json: flag, fix: flag, unsafe: flag, strict: flag, tool: flag };

type Flags = { model?: string; location?: string; fix?: boolean; unsafe?: boolean; tool?: boolean };
type FileFinding = Finding & { file: string };

function subjectOf(text: string, { model, location, tool }: Flags): Subject {
  const { messages, anthropic_version, max_tokens } = asObject(parseJson(text).root?.value);
  const isRequest = Array.isArray(messages) || anthropic_version !== undefined || typeof max_tokens === 'number';
  return isRequest ? { kind: 'request', model, location } : { kind: 'schema', model, use: tool ? 'tool' : 'output' };
}

async function checkFile(file: string, flags: Flags): Promise<FileFinding[]> {
  let text = await readInput(file);
  const subject = subjectOf(text, flags);
  if (flags.fix) {
    const fixed = fixAll(text, subject, sweeps(flags.unsafe === true));
    if (fixed.text !== text) await writeOutput(file, fixed.text);
    for (const { fix, pointer } of fixed.applied)
      console.error(
        printable(`${file}: fixed ${pointer || '/'}: ${fix?.title}${fix?.safe ? '' : ' (changes the meaning)'}`),
      );
    text = fixed.text;
  }
  return checkText(text, subject).map((finding) => ({ file, ...finding }));
}

function summary(findings: Finding[]): string {
  const counts = ['error', 'warning', 'hint'].map(
    (name) => [findings.filter(({ severity }) => severity === name).length, name] as const,
  );
  const [safe, all] = [false, true].map(
    (unsafe) => findings.filter((finding) => finding.fix && !finding.fix.location && sweeps(unsafe)(finding)).length,
  );
  const total =
    counts.flatMap(([count, name]) => (count > 0 ? [counted(count, name)] : [])).join(', ') || 'No problems';
  const mends = [safe && `--fix mends ${safe}`, all !== safe && `--fix --unsafe mends ${all}`]
    .filter(Boolean)
    .join('; ');
  return `${total}.${mends && ` ${mends}.`}`;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals: files } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  checkWhere(values);
  if (files.length === 0) throw new UsageError('check needs at least one file.');
  if (values.unsafe && !values.fix) throw new UsageError('--unsafe goes with --fix.');
  if (values.fix && files.includes('-'))
    throw new UsageError('--fix rewrites files, so it cannot take standard input.');

  let findings: FileFinding[] = [];
  let unreadable = false;
  for (const file of files) {
    try {
      findings = findings.concat(await checkFile(file, values));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      console.error(`formwork: ${error.message}`);
      unreadable = true;
    }
  }

  const lines = findings.map(({ file, line, column, severity, message, rule }) =>
    printable(`${file}:${line}:${column}: ${severity}: ${message} [${rule}]`),
  );
  if (values.json) console.log(JSON.stringify(findings, null, 2));
  else if (findings.length > 0 || !unreadable) console.log([...lines, summary(findings)].join('\n'));
  if (unreadable) return 2;
  return findings.some(({ severity }) => severity === 'error' || (values.strict && severity === 'warning')) ? 1 : 0;
}
