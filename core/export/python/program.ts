import { noteOn } from '../../import/notes.ts';
import { pretty } from '../../json/stringify.ts';
import type { Json } from '../../json/value.ts';
import type { FunctionJob } from '../function-job.ts';
import { type Emitted, type ExportSchema, type Method, signIn } from '../job.ts';
import { type Code, call, lines, paragraphs, quote } from '../layout.ts';
import { modelOf, uncheckedNote } from '../model.ts';
import { pipInstall } from '../packages.ts';
import { functionSource } from './function.ts';
import { formatPackages, validatorSource } from './jsonschema.ts';
import { withPythonPatterns } from './pattern.ts';
import { pydanticSource } from './pydantic.ts';
import { restoreSource } from './restore.ts';
import { GAP, Imports, literal, print } from './syntax.ts';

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

export function python(job: FunctionJob, method: Method, wantsTypes: boolean): Emitted {
  const { api, subjects, output, tools } = job;
  const isTyped = wantsTypes && subjects.length > 0;
  const hasTools = job.body.tools !== undefined;
  const imports = new Imports();
  const models = isTyped ? subjects.map(({ original, name }) => modelOf(original, name, job.newTypeName)) : [];
  const originals = subjects.map((subject) => (isTyped ? undefined : originalOf(subject)));
  const validator = subjects.length === 0 ? undefined : isTyped ? 'pydantic' : 'jsonschema';
  const checked = isTyped ? [] : subjects.map(({ original }) => original);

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
    hasTools && toolReader,
    ...functionSource(job, { method, isTyped, imports, read: output && check(output, 'json.loads(texts[-1])') }),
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
