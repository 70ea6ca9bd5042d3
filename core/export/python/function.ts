import { asObject, isObject, type Json, objectFrom } from '../../json/value.ts';
import type { FunctionJob } from '../function-job.ts';
import { type Inputs, textOfPlaceholdersOnly, withNames } from '../inputs.ts';
import { argumentsOf, headersOf, type Method, needsTimeout } from '../job.ts';
import { type Code, call, lines, list, quote } from '../layout.ts';
import { type Imports, literal, print, text } from './syntax.ts';

/** `read` is the expression that restores and validates the answer. */
type Options = { method: Method; isTyped: boolean; imports: Imports; read?: Code };

const READ_BASE64 = `def read_base64(name: str) -> str:
    return base64.b64encode(Path(name).read_bytes()).decode()`;

const TOOL_USE = `class ToolUse(NamedTuple):
    """To go on, send content back with a tool_result for each call's id."""

    content: list[Any]
    calls: list[dict[str, Any]]`;

function clientOf(job: FunctionJob, { method, imports }: Options): string {
  const isVertex = job.api === 'vertex';
  const headers = headersOf(job);
  const options: Code[] = isVertex ? [`region=${quote(job.location)}`] : [];
  if (Object.values(headers).some(Boolean)) options.push(['default_headers=', literal(headers)]);
  if (needsTimeout(job, method)) options.push('timeout=60 * 60');
  return lines(
    isVertex
      ? '# Uses Application Default Credentials and ANTHROPIC_VERTEX_PROJECT_ID.'
      : '# Uses the key in ANTHROPIC_API_KEY.',
    print(['client = ', call(imports.from('anthropic', isVertex ? 'AnthropicVertex' : 'Anthropic'), ...options)]),
  );
}

function textWithInputs(value: string, inputs: Inputs): Code {
  const only = inputs.texts.find(({ marker }) => marker === value);
  if (only) return only.name;
  return text(value, (piece) => {
    const named = withNames(quote(piece).replace(/[{}]/g, '$&$&'), inputs, (name) => `{${name}}`);
    return named ? `f${named}` : quote(piece);
  });
}

function requestOf(job: FunctionJob, method: Method): Code {
  const { inputs } = job;
  function replace(part: Json): Code | undefined {
    if (typeof part === 'string') {
      const file = job.attachments.get(part);
      return file ? `read_base64(${quote(file.name)})` : textWithInputs(part, inputs);
    }
    if (!isObject(part)) return undefined;
    const input = inputs.files.find(({ slot }) => slot === part.data);
    if (input) {
      const { name, typeName, slot } = input;
      return literal(part, (member) =>
        member === slot ? `base64.b64encode(${name}).decode()` : member === part.media_type ? typeName : undefined,
      );
    }
    const written = textOfPlaceholdersOnly(part, inputs);
    if (written === undefined) return job.subjects.find(({ sent }) => sent === part)?.constant;
    const block = literal(part, (member) => (member === part ? undefined : replace(member)));
    return ['*([', block, '] if ', textWithInputs(written, inputs), ' else [])'];
  }
  const { named, further } = argumentsOf(job);
  const items = named.flatMap(([name, value]): Code[] => {
    if (method !== 'parse' || name !== 'output_config') return [[name, '=', literal(value, replace)]];
    const { format, ...others } = asObject(value);
    const config = Object.keys(others).length > 0 ? [['output_config=', literal(others, replace)]] : [];
    return [...config, `output_format=${job.output?.name}`];
  });
  if (further.length > 0) items.push(['extra_body=', literal(objectFrom(further), replace)]);
  return list(`client.messages.${method}(`, items, ')', { broken: true });
}

function definitionOf(job: FunctionJob, { method, isTyped, imports, read }: Options): string {
  const { output, inputs, functionName, finished } = job;
  const hasTools = job.body.tools !== undefined;
  const parameters = [
    ...inputs.files.map(({ name }) => `${name}: bytes`),
    ...inputs.texts.map(({ name }) => `${name}: str`),
    ...inputs.files.flatMap(({ typeName, file }) =>
      typeName ? `${typeName}: str = ${quote(file.mediaType ?? '')}` : [],
    ),
  ];
  const answerType = !output ? 'str' : isTyped ? output.name : imports.from('typing', 'Any');
  const request = requestOf(job, method);
  const stops = finished.map(quote);
  return lines(
    print(['def ', call(functionName, ...parameters), ` -> ${answerType}${hasTools ? ' | ToolUse' : ''}:`]),
    print(method === 'stream' ? ['with ', request, ' as stream:'] : ['message = ', request], '    '),
    method === 'stream' && '        message = stream.get_final_message()',
    '',
    hasTools &&
      `    if message.stop_reason == "tool_use":
        calls = [
            {"id": call.id, "name": call.name, "input": read_tool_input(call.name, call.input)}
            for call in message.content
            if call.type == "tool_use"
        ]
        return ToolUse(message.content, calls)`,
    '    # A reply that was cut off or refused also has status 200.',
    `    if message.stop_reason ${stops.length > 1 ? `not in (${stops.join(', ')})` : `!= ${stops[0]}`}:`,
    '        raise RuntimeError(f"No complete answer: stop_reason is {message.stop_reason}")',
    method !== 'parse' && '    texts = [block.text for block in message.content if block.type == "text"]',
    print(['return ', method === 'parse' ? 'message.parsed_output' : (read ?? '"".join(texts)')], '    '),
  );
}

function mainOf({ functionName, inputs, output, body }: FunctionJob, { isTyped }: Options): string {
  const given: Code[] = [
    ...inputs.files.map(({ name, file }) => `${name}=Path(${quote(file.name)}).read_bytes()`),
    ...inputs.texts.map(({ name, value }) => [name, '=', text(value)]),
  ];
  const input = `call["input"]${isTyped ? '.model_dump(mode="json", by_alias=True, exclude_unset=True)' : ''}`;
  const json = isTyped
    ? 'answer.model_dump_json(indent=2, by_alias=True, exclude_unset=True)'
    : 'json.dumps(answer, indent=2, ensure_ascii=False)';
  return lines(
    'def main() -> None:',
    print(['answer = ', call(functionName, ...given)], '    '),
    body.tools !== undefined &&
      `    if isinstance(answer, ToolUse):
        for call in answer.calls:
            shown = ${input}
            print(json.dumps({"tool": call["name"], "input": shown}, indent=2))
        return`,
    `    print(${output ? json : 'answer'})`,
  );
}

/** The client, the function that makes the call, and a `main` that calls it with the selected case. */
export function functionSource(job: FunctionJob, options: Options): (string | false)[] {
  const { imports, method } = options;
  const hasTools = job.body.tools !== undefined;
  if ((job.output || hasTools) && method !== 'parse') imports.module('json');
  if (job.attachments.size > 0) {
    imports.module('base64');
    imports.from('pathlib', 'Path');
  }
  if (hasTools) for (const name of ['Any', 'NamedTuple']) imports.from('typing', name);
  return [
    job.attachments.size > job.inputs.files.length && READ_BASE64,
    hasTools && TOOL_USE,
    clientOf(job, options),
    definitionOf(job, options),
    mainOf(job, options),
    'if __name__ == "__main__":\n    main()\n',
  ];
}
