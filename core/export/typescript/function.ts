import { IMAGE_TYPES } from '../../api/files.ts';
import { asObject, isObject, type Json, objectFrom } from '../../json/value.ts';
import type { FunctionJob } from '../function-job.ts';
import { type Inputs, textOfPlaceholdersOnly, withNames } from '../inputs.ts';
import { argumentsOf, headersOf, type Method, needsTimeout } from '../job.ts';
import { type Code, call, lines, quote } from '../layout.ts';
import { camelCase } from '../names.ts';
import { exactFetchSource, exactParts } from './exact.ts';
import { key, literal, print, record, text } from './syntax.ts';

/** `read` is the expression that restores and validates `written`. */
type Options = { method: Method; isTyped: boolean; read?: string };

const TOOL_USE = `/** To go on, send content back with a tool_result for each call's id. */
export class ToolUse {
  content: Anthropic.ContentBlock[] = [];
  calls: { id: string; name: string; input: ReturnType<typeof readToolInput> }[] = [];
}`;

const RUN_MAIN = `// Nothing is sent when this file is imported.
const program = process.argv[1] ?? "";
if (existsSync(program) && realpathSync(program) === import.meta.filename) await main();`;

function clientOf(job: FunctionJob, method: Method): string {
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

function textWithInputs(value: string, inputs: Inputs): Code {
  const only = inputs.texts.find(({ marker }) => marker === value);
  if (only) return camelCase(only.name);
  return text(value, (piece) => {
    const escaped = quote(piece)
      .slice(1, -1)
      .replace(/`|\$\{/g, '\\$&');
    const named = withNames(escaped, inputs, (name) => `\${${camelCase(name)}}`);
    return named ? `\`${named}\`` : quote(piece);
  });
}

function callOf(job: FunctionJob, method: Method): string {
  const { inputs } = job;
  function replace(part: Json): Code | undefined {
    if (typeof part === 'string') {
      const file = job.attachments.get(part);
      return file ? `readFileSync(${quote(file.name)}, "base64")` : textWithInputs(part, inputs);
    }
    if (!isObject(part)) return undefined;
    if (method === 'parse' && part === asObject(job.body.output_config).format)
      return `zodOutputFormat(${job.output?.name})`;
    const input = inputs.files.find(({ slot }) => slot === part.data);
    if (input) {
      const { name, typeName = '', slot } = input;
      const data = `Buffer.from(${name}).toString("base64")`;
      return literal(part, (member) =>
        member === slot ? data : member === part.media_type ? camelCase(typeName) : '',
      );
    }
    const written = textOfPlaceholdersOnly(part, inputs);
    if (written === undefined) return job.subjects.find(({ sent }) => sent === part)?.constant;
    const block = literal(part, (member) => (member === part ? undefined : replace(member)));
    return ['...(', textWithInputs(written, inputs), ' ? [', block, ' as const] : [])'];
  }
  const { named, further } = argumentsOf(job);
  const entries = named.map(([name, value]): Code => [key(name), ': ', literal(value, replace)]);
  if (further.length > 0) entries.push('...extraParameters');
  const end = method === 'stream' ? ').finalMessage();' : ');';
  return lines(
    further.length > 0 && print(['const extraParameters = ', literal(objectFrom(further), replace), ';'], '  '),
    print([`const message = await client.messages.${method}(`, record(entries, true), end], '  '),
  );
}

/** Several inputs are passed by name, so that two texts cannot be swapped. */
const isByName = ({ files, texts }: Inputs): boolean => files.length + texts.length > 1;

function parametersOf(inputs: Inputs): Code[] {
  const imageType = IMAGE_TYPES.map(quote).join(' | ');
  const all: { name: string; type: string; usual?: string }[] = [
    ...inputs.files.map(({ name }) => ({ name, type: 'Uint8Array' })),
    ...inputs.texts.map(({ name }) => ({ name: camelCase(name), type: 'string' })),
    ...inputs.files.flatMap(({ typeName, file }) =>
      typeName ? { name: camelCase(typeName), type: imageType, usual: ` = ${quote(file.mediaType ?? '')}` } : [],
    ),
  ];
  if (!isByName(inputs)) return all.map(({ name, type, usual = '' }) => `${name}: ${type}${usual}`);
  const names = record(all.map(({ name, usual = '' }) => name + usual));
  return [[names, ': ', record(all.map(({ name, type, usual }) => `${name}${usual ? '?' : ''}: ${type}`))]];
}

function definitionOf(job: FunctionJob, { method, isTyped, read }: Options): string {
  const { output, functionName, finished } = job;
  const hasTools = job.body.tools !== undefined;
  const answerType = !output ? 'string' : isTyped ? output.name : 'unknown';
  const returned = hasTools && answerType !== 'unknown' ? `${answerType} | ToolUse` : answerType;
  return lines(
    print(['export async function ', call(functionName, ...parametersOf(job.inputs)), `: Promise<${returned}> {`]),
    callOf(job, method),
    '',
    hasTools &&
      `  if (message.stop_reason === "tool_use") {
    const calls = message.content
      .filter((block) => block.type === "tool_use")
      .map((call) => ({ id: call.id, name: call.name, input: readToolInput(call.name, call.input) }));
    return Object.assign(new ToolUse(), { content: message.content, calls });
  }`,
    '  // A reply that was cut off or refused also has status 200.',
    `  if (${finished.map((reason) => `message.stop_reason !== "${reason}"`).join(' && ')})`,
    `    throw new Error(\`No complete answer: stop_reason is \${message.stop_reason}\`);`,
    method === 'parse'
      ? `  return message.parsed_output as ${answerType};`
      : lines(
          '  const texts = message.content.flatMap((block) => (block.type === "text" ? [block.text] : []));',
          read && '  const written: unknown = JSON.parse(texts.at(-1) ?? "");',
          `  return ${read ?? 'texts.join("")'};`,
        ),
    '}',
  );
}

function mainOf({ functionName, inputs, output, body }: FunctionJob): string {
  const given: [name: string, value: Code][] = [
    ...inputs.files.map(({ name, file }): [string, Code] => [name, `readFileSync(${quote(file.name)})`]),
    ...inputs.texts.map(({ name, value }): [string, Code] => [camelCase(name), text(value)]),
  ];
  const items = isByName(inputs) ? record(given.map(([name, value]) => [name, ': ', value])) : (given[0]?.[1] ?? '');
  return lines(
    'async function main(): Promise<void> {',
    print([`const answer = await ${functionName}(`, items, ');'], '  '),
    body.tools !== undefined &&
      `  if (answer instanceof ToolUse) {
    for (const { name, input } of answer.calls) console.log(JSON.stringify({ tool: name, input }, null, 2));
    return;
  }`,
    `  console.log(${output ? 'JSON.stringify(answer, null, 2)' : 'answer'});`,
    '}',
  );
}

/** The client, the function that makes the call, and a `main` that calls it with the selected case. */
export function functionSource(job: FunctionJob, options: Options): (string | false)[] {
  const hasTools = job.body.tools !== undefined;
  return [hasTools && TOOL_USE, clientOf(job, options.method), definitionOf(job, options), mainOf(job), RUN_MAIN];
}
