import { extraParameters } from '../draft/body.ts';
import type { Draft, Tool } from '../draft/draft.ts';
import { readJson } from '../json/parse.ts';
import { applyPatch, type Patch } from '../json/patch.ts';
import { type Path, valueAt } from '../json/pointer.ts';
import { pretty, stringify } from '../json/stringify.ts';
import { asArray, asObject, asString } from '../json/value.ts';

/** The schemas that a draft holds in its extra request parameters. Strict ones count toward the API's limits like any other. */

const OUTPUT_SCHEMA: Path = ['output_config', 'format', 'schema'];
const toolId = (index: number): string => `extra-tool-${index}`;

/** The extra request parameters without those that bring no schema. */
export function schemaFieldsOnly(draft: Draft): string {
  const { tools, output_config, output_format } = extraParameters(draft);
  const { format } = asObject(output_config);
  if (!tools && !format && !output_format) return '';
  return pretty({ tools, output_config: format && { format }, output_format });
}

/** A view for code that works on a draft's own schemas. It is not for sending, as it has these twice. */
export function withExtraSchemas(draft: Draft): Draft {
  const fields = extraParameters(draft);
  const tools = asArray(fields.tools).flatMap((tool, index): Tool[] => {
    const { name, strict, input_schema: schema } = asObject(tool);
    if (schema === undefined) return [];
    return [
      {
        id: toolId(index),
        name: asString(name) ?? '',
        description: '',
        strict: strict === true,
        schema: pretty(schema),
      },
    ];
  });
  const schema = draft.output.enabled ? undefined : valueAt(fields, OUTPUT_SCHEMA);
  const output = schema === undefined ? draft.output : { enabled: true, schema: pretty(schema) };
  return { ...draft, output, tools: [...draft.tools, ...tools] };
}

/** Takes the changes made to that view back to where each schema came from. */
export function fromExtraSchemas(original: Draft, view: Draft): Draft {
  const fields = extraParameters(original);
  const before = stringify(fields);
  const patch: Patch = asArray(fields.tools).flatMap((held, index) => {
    const tool = view.tools.find(({ id }) => id === toolId(index));
    if (!tool || asObject(held).strict !== true) return [];
    return [
      { path: ['tools', index, 'strict'], value: tool.strict },
      { path: ['tools', index, 'input_schema'], value: readJson(tool.schema) },
    ];
  });
  const hasOutput = view.output.enabled && !original.output.enabled;
  if (hasOutput) patch.push({ path: OUTPUT_SCHEMA, value: readJson(view.output.schema) });
  applyPatch(fields, patch);
  return {
    ...view,
    output: hasOutput ? original.output : view.output,
    tools: view.tools.slice(0, original.tools.length),
    extra: stringify(fields) === before ? original.extra : pretty(fields),
  };
}
