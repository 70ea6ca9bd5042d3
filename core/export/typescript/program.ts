import { asObject, isObject, type Json, objectFrom } from '../../json/value.ts';
import { dialectOf } from '../../schema/resolve.ts';
import {
  argumentsOf,
  type Emitted,
  type ExportJob,
  type ExportSchema,
  headersOf,
  type Method,
  needsTimeout,
  signIn,
} from '../job.ts';
import { type Code, call, lines, paragraphs, quote } from '../layout.ts';
import { modelOf, uncheckedNote } from '../model.ts';
import { npmInstall } from '../packages.ts';
import { exactFetchSource, exactParts, hasLongNumber } from './exact.ts';
import { restoreSource } from './restore.ts';
import { key, literal, print, record } from './syntax.ts';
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

function clientOf(job: ExportJob, method: Method): string {
  const options: Code[] = job.api === 'vertex' ? [`region: ${quote(job.location)}`] : [];
  const headers = headersOf(job);
  if (Object.values(headers).some(Boolean)) options.push(['defaultHeaders: ', literal(headers)]);
  if (needsTimeout(job, method)) options.push('timeout: 60 * 60 * 1000');
  const exact = exactParts(job);
  if (exact.length > 0) options.push('fetch: fetchExactly');
  const client = job.api === 'vertex' ? 'AnthropicVertex' : 'Anthropic';
  return lines(
    exact.length > 0 && `${exactFetchSource(exact)}\n`,
    job.api === 'vertex'
      ? '// Uses Application Default Credentials, and the project in ANTHROPIC_VERTEX_PROJECT_ID.'
      : '// Uses the key in ANTHROPIC_API_KEY.',
    print([`const client = new ${client}(`, options.length > 0 ? record(options) : '', ');']),
  );
}

function callOf(job: ExportJob, method: Method): string {
  const { named, further } = argumentsOf(job);
  function replace(part: Json): Code | undefined {
    const file = typeof part === 'string' ? job.attachments.get(part) : undefined;
    if (file) return `readFileSync(${quote(file.name)}, "base64")`;
    if (method === 'parse' && part === asObject(job.body.output_config).format)
      return `zodOutputFormat(${job.output?.name})`;
    return isObject(part) ? job.subjects.find(({ sent }) => sent === part)?.constant : undefined;
  }
  const entries = named.map(([name, value]): Code => [key(name), ': ', literal(value, replace)]);
  if (further.length > 0) entries.push('...furtherFields');
  const end = method === 'stream' ? ').finalMessage();' : ');';
  return paragraphs([
    further.length > 0 && print(['const furtherFields = ', literal(objectFrom(further), replace), ';']),
    print([`const message = await client.messages.${method}(`, record(entries, true), end]),
  ]);
}

/** `check` gives the expression that restores and validates a value. */
function readerOf(
  { output, tools, body, finished }: ExportJob,
  method: Method,
  check: (of: ExportSchema, value: string) => string,
): string {
  const texts = 'const texts = message.content.flatMap((block) => (block.type === "text" ? [block.text] : []));';
  const answer =
    method === 'parse'
      ? ['const answer = message.parsed_output;']
      : output
        ? [
            texts,
            'const written: unknown = JSON.parse(texts.at(-1) ?? "");',
            `const answer = ${check(output, 'written')};`,
          ]
        : [texts];
  const cases = tools.map((each) => `    case ${quote(each.tool ?? '')}:\n      return ${check(each, 'input')};`);
  return paragraphs([
    body.tools !== undefined &&
      lines(
        'function readToolInput(name: string, input: unknown) {',
        '  switch (name) {',
        ...cases,
        `    default:\n      throw new Error(\`There is no schema for the tool \${name}\`);`,
        '  }\n}',
      ),
    lines(
      '// A reply that was cut off or refused also has status 200, so stop_reason comes first.',
      `if (${finished.map((reason) => `message.stop_reason === "${reason}"`).join(' || ')}) {`,
      ...answer.map((line) => `  ${line}`),
      `  console.log(${output ? 'JSON.stringify(answer, null, 2)' : 'texts.join("")'});`,
      body.tools !== undefined &&
        `} else if (message.stop_reason === "tool_use") {
  for (const block of message.content) {
    if (block.type !== "tool_use") continue;
    const input = readToolInput(block.name, block.input);
    // Run the tool here. To go on, send message.content back with a tool_result for block.id.
    console.log(JSON.stringify({ tool: block.name, input }, null, 2));
  }`,
      `} else {\n  throw new Error(\`No complete answer: stop_reason is \${message.stop_reason}\`);\n}`,
    ),
  ]);
}

export function typescript(job: ExportJob, method: Method, isTyped: boolean): Emitted {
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
      job.attachments.size > 0 && 'import { readFileSync } from "node:fs";',
      api === 'claude' && 'import Anthropic from "@anthropic-ai/sdk";',
      api === 'vertex' && job.tools.length > 0 && 'import type Anthropic from "@anthropic-ai/sdk";',
      method === 'parse' && 'import { zodOutputFormat } from "@anthropic-ai/sdk/helpers/zod";',
      api === 'vertex' && 'import { AnthropicVertex } from "@anthropic-ai/vertex-sdk";',
      validator && `import { ${isTyped ? 'z' : 'type SchemaDraft, Validator'} } from "${validator}";`,
    ),
    ...models.map(zodSource),
    ...(method === 'parse' ? [] : subjects.map((subject) => schemaConstants(subject, isTyped))),
    restoreSource(subjects.flatMap((subject) => (subject.plan ? [[restoreName(subject), subject.plan]] : []))),
    validator && !isTyped && validatorsOf(subjects),
    clientOf(job, method),
    callOf(job, method),
    readerOf(job, method, check),
  ]);
  const install = npmInstall(['@anthropic-ai/sdk', api === 'vertex' && '@anthropic-ai/vertex-sdk', validator, 'tsx']);
  return {
    files: [{ name: 'main.mts', text: `${source}\n` }],
    setup: [install, ...signIn(api), 'npx tsx main.mts'],
    notes: [...(hasLongNumber(job) ? [ROUNDING_NOTE] : []), ...uncheckedNote('Zod', models)],
  };
}
