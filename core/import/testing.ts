import { withFiles } from '../api/files.ts';
import { prepareRequest } from '../draft/prepare.ts';

const asBlocks = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);
const isCustom = (tool) => Number(tool.input_schema !== undefined);

/** A body without the differences that mean nothing to the API. The order inside each schema does mean something. */
export function meaningOf({ stream, system, messages, tools, ...rest }) {
  return {
    ...rest,
    stream: stream ?? false,
    system: asBlocks(system || undefined),
    messages: messages?.map((message) => ({ ...message, content: asBlocks(message.content) })),
    tools: tools
      ?.toSorted((a, b) => isCustom(b) - isCustom(a))
      .map((tool) => ({ strict: false, description: '', ...tool, input_schema: JSON.stringify(tool.input_schema) })),
    schema: JSON.stringify(rest.output_config?.format?.schema),
  };
}

/** What an imported request sends to the API that its original was written for. */
export async function sentAgain({ draft, files }, original) {
  const prepared = prepareRequest(draft, original.model === undefined ? 'vertex' : 'claude');
  if (prepared.blocked) throw new Error(prepared.blocked.reason);
  return JSON.parse(await withFiles(prepared.request, async (hash) => files[hash]));
}
