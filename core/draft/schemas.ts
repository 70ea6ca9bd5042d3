import type { Path } from '../json/pointer.ts';
import type { Options } from '../rules/check-text.ts';
import type { Draft } from './draft.ts';

export const OUTPUT_ID = 'output';

/** One of a draft's schemas: the output's, or a tool's. */
export type DraftSchema = { id: string; label: string; text: string; options: Required<Options>; path: Path };

/** The schemas that the request carries. */
export function schemasOfDraft({ output, tools, model }: Draft): DraftSchema[] {
  const ofTools = tools.map(
    ({ id, name, schema, strict }, index): DraftSchema => ({
      id,
      label: name || `tool ${index + 1}`,
      text: schema,
      options: { model, use: 'tool', strict },
      path: ['tools', index, 'input_schema'],
    }),
  );
  if (!output.enabled) return ofTools;
  const path = ['output_config', 'format', 'schema'];
  return [
    {
      id: OUTPUT_ID,
      label: 'Output schema',
      text: output.schema,
      options: { model, use: 'output', strict: true },
      path,
    },
    ...ofTools,
  ];
}

export function schemaText(draft: Draft, id: string): string {
  return draft.tools.find((tool) => tool.id === id)?.schema ?? draft.output.schema;
}

export function withSchema(draft: Draft, id: string, schema: string): Draft {
  if (id === OUTPUT_ID) return { ...draft, output: { ...draft.output, schema } };
  return { ...draft, tools: draft.tools.map((tool) => (tool.id === id ? { ...tool, schema } : tool)) };
}
