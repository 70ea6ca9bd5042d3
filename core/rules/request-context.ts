import { findModel, type Model } from '../api/models.ts';
import type { Path } from '../json/pointer.ts';
import { asArray, asObject, asString, type Json, type JsonObject } from '../json/value.ts';

/** What a call says outside its body. Without `betas`, the header is not known. */
export type CallOptions = { model?: string; location?: string; betas?: string[] };

/** A request body, read forgivingly: a part of the wrong type counts as empty. */
export type RequestContext = {
  body: JsonObject;
  /** Empty if nothing names the model. */
  modelId: string;
  model: Model | undefined;
  location: string | undefined;
  /** The `anthropic-beta` header, where it is known. */
  betas: string[] | undefined;
  /** A body that names its model is in the Claude API's form. */
  isFirstParty: boolean;
  format: Json | undefined;
  effort: Json | undefined;
  thinking: JsonObject;
  /** Whether the request itself turns thinking on. */
  isThinkingSet: boolean;
  tools: JsonObject[];
  messages: JsonObject[];
  /** Every content block, those inside tool results too. */
  blocks: { block: JsonObject; path: Path }[];
};

export const blocksOf = (holder: JsonObject | undefined): JsonObject[] => asArray(holder?.content).map(asObject);

/** A tool that the caller defines, as opposed to one that the server runs. */
export const isCustomTool = ({ type }: JsonObject): boolean => (type ?? 'custom') === 'custom';

export function requestContext(body: JsonObject, where: CallOptions): RequestContext {
  const modelId = where.model ?? asString(body.model) ?? '';
  const messages = asArray(body.messages).map(asObject);
  const within = (holder: JsonObject, path: Path): RequestContext['blocks'] =>
    blocksOf(holder).flatMap((block, index) => {
      const at = [...path, 'content', index];
      return [{ block, path: at }, ...within(block, at)];
    });
  const config = asObject(body.output_config);
  const thinking = asObject(body.thinking);
  return {
    body,
    modelId,
    model: findModel(modelId),
    location: where.location,
    betas: where.betas,
    isFirstParty: body.model !== undefined,
    format: config.format ?? undefined,
    effort: config.effort ?? undefined,
    thinking,
    isThinkingSet: thinking.type !== undefined && thinking.type !== 'disabled',
    tools: asArray(body.tools).map(asObject),
    messages,
    blocks: messages.flatMap((message, index) => within(message, ['messages', index])),
  };
}
