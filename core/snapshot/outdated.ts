import { labelColumnTest } from '../cases/relabel.ts';
import type { Draft } from '../draft/draft.ts';

type Part = 'prompt' | 'schema' | 'case table';

const asText = (value: unknown): string => JSON.stringify(value ?? '');

const toolsOf = ({ tools }: Draft): unknown[] =>
  tools.map(({ name, description, schema, extra }) => [name, description, schema, extra]);

function rowsWithoutLabels(draft: Draft): string[][] {
  const { columns = [], rows = [] } = draft.cases ?? {};
  const isLabel = columns.map(labelColumnTest(draft));
  return rows.map((row) => row.filter((_, index) => !isLabel[index]));
}

/** The pieces that a user writes. A piece that is only added later takes nothing from the earlier draft. */
const PIECES: Record<Part, (draft: Draft) => unknown[]> = {
  prompt: ({ system, messages, extra, settings, tools, variants = [] }) => [
    system,
    extra,
    ...(settings.stop_sequences ?? []),
    ...messages.flatMap(({ text, blocks, files }) => [text, blocks, ...files.map(({ hash }) => hash)]),
    ...tools.map(({ result }) => result),
    ...variants.flatMap((variant) => [variant.system, variant.prompt]),
  ],
  schema: (draft) => [
    draft.output.schema,
    ...toolsOf(draft),
    ...(draft.variants ?? []).flatMap(({ schema, toolDescriptions = {} }) => [
      schema,
      ...Object.values(toolDescriptions),
    ]),
  ],
  'case table': rowsWithoutLabels,
};

/** The parts in which a run's or a batch's own draft holds something that the open draft no longer has. */
export function outdatedParts(earlier: Draft, now: Draft): Part[] {
  return (Object.keys(PIECES) as Part[]).filter((part) => {
    const kept = new Set(['', ...PIECES[part](now)].map(asText));
    return PIECES[part](earlier).some((piece) => !kept.has(asText(piece)));
  });
}
