import { noteOn } from '../../import/notes.ts';
import { pretty } from '../../json/stringify.ts';
import { asObject, isObject, type Json, objectFrom } from '../../json/value.ts';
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
import { type Code, call, lines, list, paragraphs, quote } from '../layout.ts';
import { modelOf, uncheckedNote } from '../model.ts';
import { pipInstall } from '../packages.ts';
import { formatPackages, validatorSource } from './jsonschema.ts';
import { withPythonPatterns } from './pattern.ts';
import { pydanticSource } from './pydantic.ts';
import { restoreSource } from './restore.ts';
import { GAP, Imports, literal, print } from './syntax.ts';

const READ_BASE64 = `def read_base64(name: str) -> str:
    return base64.b64encode(Path(name).read_bytes()).decode()`;

const functionName = (verb: string, { tool, constant }: ExportSchema): string =>
  tool === undefined ? verb : `${verb}_${constant.replace('_SCHEMA', '').toLowerCase()}`;

/** The schema to validate with, where that is not the one sent. */
function originalOf({ original, isAdapted }: ExportSchema): ReturnType<typeof withPythonPatterns> | undefined {
  const rewritten = withPythonPatterns(original);
  return isAdapted || pretty(rewritten.schema) !== pretty(original) ? rewritten : undefined;
}

function schemaConstants(
  { constant, sent, isAdapted }: ExportSchema,
  original: Json | undefined,
  isTyped: boolean,
): string {
  return paragraphs([
    original !== undefined && print([`ORIGINAL_${constant} = `, literal(original)]),
    lines((isTyped || isAdapted) && '# Sent exactly as it was tested.', print([`${constant} = `, literal(sent)])),
  ]);
}

function sendOf(job: ExportJob, method: Method, imports: Imports): string {
  const isVertex = job.api === 'vertex';
  const headers = headersOf(job);
  const options: Code[] = isVertex ? [`region=${quote(job.location)}`] : [];
  if (Object.values(headers).some(Boolean)) options.push(['default_headers=', literal(headers)]);
  if (needsTimeout(job, method)) options.push('timeout=60 * 60');
  const client = imports.from('anthropic', isVertex ? 'AnthropicVertex' : 'Anthropic');

  function replace(part: Json): Code | undefined {
    const file = typeof part === 'string' ? job.attachments.get(part) : undefined;
    if (file) return `read_base64(${quote(file.name)})`;
    return isObject(part) ? job.subjects.find(({ sent }) => sent === part)?.constant : undefined;
  }
  const { named, further } = argumentsOf(job);
  const items = named.flatMap(([name, value]): Code[] => {
    if (method !== 'parse' || name !== 'output_config') return [[name, '=', literal(value, replace)]];
    const { format, ...others } = asObject(value);
    const config = Object.keys(others).length > 0 ? [['output_config=', literal(others)]] : [];
    return [...config, `output_format=${job.output?.name}`];
  });
  if (further.length > 0) items.push(['extra_body=', literal(objectFrom(further), replace)]);
  const request = list(`client.messages.${method}(`, items, ')', { broken: true });
  return lines(
    isVertex
      ? '    # Uses Application Default Credentials and ANTHROPIC_VERTEX_PROJECT_ID.'
      : '    # Uses the key in ANTHROPIC_API_KEY.',
    print(['client = ', call(client, ...options)], '    '),
    print(method === 'stream' ? ['with ', request, ' as stream:'] : ['message = ', request], '    '),
    method === 'stream' && '        message = stream.get_final_message()',
  );
}

export function python(job: ExportJob, method: Method, wantsTypes: boolean): Emitted {
  const { api, subjects, output, tools } = job;
  const isTyped = wantsTypes && subjects.length > 0;
  const hasTools = job.body.tools !== undefined;
  const imports = new Imports();
  const models = isTyped ? subjects.map(({ original, name }) => modelOf(original, name, job.newTypeName)) : [];
  const originals = subjects.map((subject) => (isTyped ? undefined : originalOf(subject)));
  const validator = subjects.length === 0 ? undefined : isTyped ? 'pydantic' : 'jsonschema';
  const checked = isTyped ? [] : subjects.map(({ original }) => original);
  if ((output || hasTools) && method !== 'parse') imports.module('json');
  if (job.attachments.size > 0) {
    imports.module('base64');
    imports.from('pathlib', 'Path');
  }

  function check(subject: ExportSchema, written: string): Code {
    const value = subject.plan ? `${functionName('restore', subject)}(${written})` : written;
    if (isTyped) return call(`${subject.name}.model_validate`, value);
    return call(functionName('validate', subject), value);
  }
  const validators = subjects.map((subject, index) => {
    const schema = `${originals[index] ? 'ORIGINAL_' : ''}${subject.constant}`;
    return print([functionName('validate', subject), ' = ', call('validator_for', schema)]);
  });
  const toolReader = lines(
    'def read_tool_input(name: str, value: object):',
    ...tools.map(
      (each) => `    if name == ${quote(each.tool ?? '')}:\n${print(['return ', check(each, 'value')], '        ')}`,
    ),
    '    raise ValueError(f"There is no schema for the tool {name}")',
  );
  const stops = job.finished.map(quote);
  const reading = lines(
    '    # A reply that was cut off or refused also has status 200, so this comes first.',
    `    if message.stop_reason ${stops.length > 1 ? `in (${stops.join(', ')})` : `== ${stops[0]}`}:`,
    method === 'parse'
      ? '        answer = message.parsed_output'
      : '        texts = [block.text for block in message.content if block.type == "text"]',
    output && method !== 'parse' && print(['answer = ', check(output, 'json.loads(texts[-1])')], '        '),
    !output && '        print("".join(texts))',
    output && isTyped && '        print(answer.model_dump_json(indent=2, by_alias=True, exclude_unset=True))',
    output && !isTyped && '        print(json.dumps(answer, indent=2, ensure_ascii=False))',
    hasTools &&
      lines(
        '    elif message.stop_reason == "tool_use":',
        '        for call in (block for block in message.content if block.type == "tool_use"):',
        '            arguments = read_tool_input(call.name, call.input)',
        '            # Run the tool here. To go on, send message.content back with a',
        '            # tool_result for call.id.',
        isTyped && '            shown = arguments.model_dump(mode="json", by_alias=True, exclude_unset=True)',
        `            print(json.dumps({"tool": call.name, "input": ${isTyped ? 'shown' : 'arguments'}}, indent=2))`,
      ),
    '    else:\n        raise RuntimeError(f"No complete answer: stop_reason is {message.stop_reason}")',
  );
  const blocks = [
    ...models.map((model) => pydanticSource(model, imports, job.newTypeName)),
    method !== 'parse' &&
      paragraphs(subjects.map((subject, index) => schemaConstants(subject, originals[index]?.schema, isTyped))),
    restoreSource(
      subjects.flatMap((subject) => (subject.plan ? [[functionName('restore', subject), subject.plan]] : [])),
    ),
    validator === 'jsonschema' && validatorSource(checked, imports),
    validator === 'jsonschema' &&
      lines('# Set up before the call, so that a failure here costs nothing.', ...validators),
    job.attachments.size > 0 && READ_BASE64,
    hasTools && toolReader,
    `def main() -> None:\n${sendOf(job, method, imports)}\n\n${reading}`,
    'if __name__ == "__main__":\n    main()\n',
  ];
  const install = pipInstall([
    api === 'vertex' ? 'anthropic[vertex]' : 'anthropic',
    validator,
    imports.has('EmailStr') && 'email-validator',
    ...formatPackages(checked),
  ]);
  return {
    files: [{ name: 'main.py', text: paragraphs([String(imports), ...blocks], GAP) }],
    setup: [install, ...signIn(api), 'python main.py'],
    notes: isTyped
      ? uncheckedNote('Pydantic', models)
      : noteOn(
          'Python cannot run these patterns, so they are not checked',
          originals.flatMap((original) => original?.dropped ?? []),
        ),
  };
}
