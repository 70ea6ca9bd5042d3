import type { Draft } from '../draft/draft.ts';
import { OUTPUT_ID } from '../draft/schemas.ts';

/** Every place where a draft can hold a schema: its output, then its tools, then its variants. */
export const schemasById = ({ output, tools, variants = [] }: Draft): Map<string, string | undefined> =>
  new Map([{ id: OUTPUT_ID, schema: output.schema }, ...tools, ...variants].map(({ id, schema }) => [id, schema]));

export const schemaIds = (draft: Draft): string[] => [...schemasById(draft).keys()];

export function withSchemas(draft: Draft, texts: Map<string, string | undefined>): Draft {
  const replaced = <T extends { schema?: string }>(part: T, id: string): T =>
    part.schema === undefined ? part : { ...part, schema: texts.get(id) ?? part.schema };
  return {
    ...draft,
    output: replaced(draft.output, OUTPUT_ID),
    tools: draft.tools.map((tool) => replaced(tool, tool.id)),
    variants: draft.variants?.map((variant) => replaced(variant, variant.id)),
  };
}
