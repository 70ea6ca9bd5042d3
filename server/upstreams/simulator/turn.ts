import { findModel } from '../../../core/api/models.ts';
import { stringify } from '../../../core/json/stringify.ts';
import { asArray, asObject, type Json } from '../../../core/json/value.ts';
import { idFor, type Scene, type Tool } from './scene.ts';
import { sampleValue } from './values/sample.ts';

/** `text` is what the model wrote: for a tool call, the JSON of its input. */
export type Block =
  | { type: 'thinking' | 'text'; text: string }
  | { type: 'tool_use' | 'server_tool_use'; text: string; id: string; name: string };

/** What the model says, before it takes a wire format. */
export type Turn = { blocks: Block[]; stopReason: string; stopSequence?: string; stopDetails?: Json };

const THOUGHT = 'No model read this prompt.';
const PROSE =
  'This reply is simulated: no model read your prompt. Add an output schema to get a sample value, or connect Vertex AI to get a real answer.';

function followsToolResults({ fields }: Scene): boolean {
  const lastUserTurn = asArray(fields.messages).findLast((message) => asObject(message).role === 'user');
  return asArray(asObject(lastUserTurn).content).some((block) => asObject(block).type === 'tool_result');
}

export function thinking(scene: Scene): Block[] {
  const { type = findModel(scene.model)?.thinksByDefault ? 'adaptive' : 'disabled' } = asObject(scene.fields.thinking);
  const thinks = type === 'between_tools' ? followsToolResults(scene) : type !== 'disabled';
  return thinks ? [{ type: 'thinking', text: THOUGHT }] : [];
}

export function sample({ digest }: Scene, schema: Json, variant = 0): Json {
  return sampleValue(schema, digest.readUInt32BE(0) + variant);
}

export function textTurn(scene: Scene, text: string): Turn {
  return { blocks: [...thinking(scene), { type: 'text', text }], stopReason: 'end_turn' };
}

export function finalAnswer(scene: Scene): Turn {
  return textTurn(scene, scene.schema === undefined ? PROSE : stringify(sample(scene, scene.schema)));
}

export function toolCalls(scene: Scene, tools: Tool[]): Turn {
  const calls = tools.map(
    ({ name, schema }, index): Block => ({
      type: 'tool_use',
      id: idFor(scene, 'toolu', index),
      name,
      text: stringify(asObject(sample(scene, schema, index))),
    }),
  );
  return { blocks: [...thinking(scene), ...calls], stopReason: 'tool_use' };
}

/** A turn pauses only while a server tool runs, and that call is what lets it be sent back unanswered. */
export function pausedTurn(scene: Scene): Turn {
  const text = stringify({ query: 'simulated search' });
  const search: Block = { type: 'server_tool_use', id: idFor(scene, 'srvtoolu'), name: 'web_search', text };
  return { blocks: [...thinking(scene), search], stopReason: 'pause_turn' };
}

function chosenTool(scene: Scene): Tool | undefined {
  const { type, name } = asObject(scene.fields.tool_choice);
  if (type === 'tool') return scene.tools.find((tool) => tool.name === name);
  if (type === 'none' || (type !== 'any' && followsToolResults(scene))) return undefined;
  return scene.tools[0];
}

export function naturalTurn(scene: Scene): Turn {
  const tool = chosenTool(scene);
  return tool ? toolCalls(scene, [tool]) : finalAnswer(scene);
}
