import { dialectOf } from '../../schema/resolve.ts';
import type { FunctionJob } from '../function-job.ts';
import { type Emitted, type ExportSchema, type Method, signIn } from '../job.ts';
import { call, lines, paragraphs, quote } from '../layout.ts';
import { modelOf, uncheckedNote } from '../model.ts';
import { npmInstall } from '../packages.ts';
import { hasLongNumber } from './exact.ts';
import { functionSource } from './function.ts';
import { restoreSource } from './restore.ts';
import { literal, print } from './syntax.ts';
import { zodSource } from './zod.ts';

const VALIDATOR_DIALECTS = { 4: '4', 6: '7', 7: '7', 2019: '2019-09', 2020: '2020-12' };

const VALIDATOR = `function validatorFor(schema: object, draft: SchemaDraft): (value: unknown) => unknown {
  const validator = new Validator(structuredClone(schema), draft);
  return (value) => {
    const { valid, errors } = validator.validate(value);
    if (valid) return value;
    const problems = errors.map(({ instanceLocation, error }) => \`\${instanceLocation}: \${error}\`);
    throw new Error(["The value does not fit the schema.", ...problems].join("\\n"));
  };
}`;

const validateName = ({ tool, name }: ExportSchema): string => (tool === undefined ? 'validate' : `validate${name}`);
const restoreName = ({ tool, name }: ExportSchema): string => (tool === undefined ? 'restore' : `restore${name}`);

const ROUNDING_NOTE =
  'The request is sent exactly, but JavaScript rounds long numbers in the answer. curl, PowerShell and Python keep integers exact.';

function schemaConstants({ tool, constant, sent, original, isAdapted }: ExportSchema, isTyped: boolean): string {
  const annotation = tool === undefined ? '' : ': Anthropic.Tool.InputSchema';
  return paragraphs([
    isAdapted && !isTyped && print([`const ORIGINAL_${constant} = `, literal(original), ';']),
    lines(
      (isTyped || isAdapted) && '// Sent exactly as it was tested.',
      print([`const ${constant}${annotation} = `, literal(sent), ';']),
    ),
  ]);
}

function validatorsOf(subjects: ExportSchema[]): string {
  const made = subjects.map((subject) => {
    const schema = `${subject.isAdapted ? 'ORIGINAL_' : ''}${subject.constant}`;
    const draft = quote(VALIDATOR_DIALECTS[dialectOf(subject.original)]);
    return print([`const ${validateName(subject)} = `, call('validatorFor', schema, draft), ';']);
  });
  return paragraphs([VALIDATOR, lines('// Set up before the call, so that a failure here costs nothing.', ...made)]);
}

function toolReader({ tools }: FunctionJob, check: (of: ExportSchema, value: string) => string): string {
  return lines(
    'function readToolInput(name: string, input: unknown) {',
    '  switch (name) {',
    ...tools.map((each) => `    case ${quote(each.tool ?? '')}:\n      return ${check(each, 'input')};`),
    `    default:\n      throw new Error(\`There is no schema for the tool \${name}\`);`,
    '  }\n}',
  );
}

export function typescript(job: FunctionJob, method: Method, isTyped: boolean): Emitted {
  const { api, subjects } = job;
  const models = isTyped ? subjects.map(({ original, name }) => modelOf(original, name, job.newTypeName)) : [];
  const validator = subjects.length === 0 ? undefined : isTyped ? 'zod' : '@cfworker/json-schema';
  function check(subject: ExportSchema, written: string): string {
    const { name, plan } = subject;
    const value = plan ? `${restoreName(subject)}(${written})` : written;
    return isTyped ? `${name}.parse(${value})` : `${validateName(subject)}(${value})`;
  }
  const source = paragraphs([
    lines(
      `import { existsSync, ${job.attachments.size > 0 ? 'readFileSync, ' : ''}realpathSync } from "node:fs";`,
      api === 'claude' && 'import Anthropic from "@anthropic-ai/sdk";',
      api === 'vertex' && job.body.tools !== undefined && 'import type Anthropic from "@anthropic-ai/sdk";',
      method === 'parse' && 'import { zodOutputFormat } from "@anthropic-ai/sdk/helpers/zod";',
      api === 'vertex' && 'import { AnthropicVertex } from "@anthropic-ai/vertex-sdk";',
      validator && `import { ${isTyped ? 'z' : 'type SchemaDraft, Validator'} } from "${validator}";`,
    ),
    ...models.map(zodSource),
    ...(method === 'parse' ? [] : subjects.map((subject) => schemaConstants(subject, isTyped))),
    restoreSource(subjects.flatMap((subject) => (subject.plan ? [[restoreName(subject), subject.plan]] : []))),
    validator && !isTyped && validatorsOf(subjects),
    job.body.tools !== undefined && toolReader(job, check),
    ...functionSource(job, { method, isTyped, read: job.output && check(job.output, 'written') }),
  ]);
  const install = npmInstall(['@anthropic-ai/sdk', api === 'vertex' && '@anthropic-ai/vertex-sdk', validator, 'tsx']);
  return {
    files: [{ name: 'main.mts', text: `${source}\n` }],
    setup: [install, ...signIn(api), 'npx tsx main.mts'],
    notes: [...(hasLongNumber(job) ? [ROUNDING_NOTE] : []), ...uncheckedNote('Zod', models)],
  };
}
