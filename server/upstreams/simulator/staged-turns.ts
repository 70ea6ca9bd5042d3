import type { Scenario } from '../../../core/api/scenarios.ts';
import { stringify } from '../../../core/json/stringify.ts';
import { asArray, asString, entriesOf, isObject, isScalar, type Json, objectFrom } from '../../../core/json/value.ts';
import { Failure } from '../../failure.ts';
import type { Scene, Tool } from './scene.ts';
import type { ErrorOutcome } from './staged-errors.ts';
import { cutAt, outputTokens } from './tokens.ts';
import { finalAnswer, pausedTurn, sample, type Turn, textTurn, thinking, toolCalls } from './turn.ts';

function needs(part: string): never {
  throw new Failure('bad-request', `To simulate this scenario, the request needs ${part}.`);
}

const firstTool = (scene: Scene): Tool => scene.tools[0] ?? needs('a tool');
const outputValue = (scene: Scene): Json => sample(scene, scene.schema ?? needs('an output schema'));

/** The final answer, stopped a little past half way through its text. */
function interrupted(scene: Scene, stopReason: string): Turn {
  const turn = finalAnswer(scene);
  const thought = outputTokens(thinking(scene));
  return cutAt(turn, thought + Math.floor((outputTokens(turn.blocks) - thought) * 0.6), stopReason);
}

/** Objects are closed, so a renamed property or a new wrapper breaks any schema that the API takes. */
function mismatched(value: Json): Json {
  const [first, ...rest] = isObject(value) ? entriesOf(value) : [];
  return first ? objectFrom([[`the_${first[0]}`, first[1]], ...rest]) : { unexpected: value };
}

function enumMembers(schema: Json | undefined): Json[] {
  if (isScalar(schema)) return [];
  const own = isObject(schema) ? asArray(schema.enum) : [];
  return [...own, ...Object.values(schema as Json[]).flatMap(enumMembers)];
}

/** Changes the case of the first letter of each enum value in the answer or, failing that, in a tool call. */
function withCaseDrift(scene: Scene): Turn {
  const drift = (turn: Turn, schema: Json | undefined): Turn | undefined => {
    const members = new Set(enumMembers(schema).map((member) => stringify(member)));
    const block = turn.blocks.at(-1);
    // Takes each string whole, with the colon that makes it a key.
    const text = block?.text.replace(/"(?:[^"\\]|\\.)*":?/g, (literal) => {
      const other = literal.replace(/(?<=^")\p{L}/u, (letter) =>
        letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase(),
      );
      return members.has(literal) && !members.has(other) ? other : literal;
    });
    return block && text && text !== block.text
      ? { ...turn, blocks: turn.blocks.with(-1, { ...block, text }) }
      : undefined;
  };
  return (
    drift(finalAnswer(scene), scene.schema) ??
    scene.tools.map((tool) => drift(toolCalls(scene, [tool]), tool.schema)).find(Boolean) ??
    needs('a required property that is an enum of words')
  );
}

/** The scenarios that come with HTTP 200. */
export const STAGED_TURNS: Record<Exclude<Scenario, ErrorOutcome>, (scene: Scene) => Turn> = {
  ok: finalAnswer,
  'enum-case': withCaseDrift,
  'tool-call': (scene) => toolCalls(scene, [firstTool(scene)]),
  'parallel-calls': (scene) => toolCalls(scene, [firstTool(scene), scene.tools[1] ?? firstTool(scene)]),
  truncated: (scene) => interrupted(scene, 'max_tokens'),
  refusal: (scene) => ({
    ...interrupted(scene, 'refusal'),
    stopDetails: { type: 'refusal', category: 'reasoning_extraction', explanation: null },
  }),
  'enforcement-failed': (scene) => interrupted(scene, 'schema_enforcement_failed'),
  'context-full': (scene) => interrupted(scene, 'model_context_window_exceeded'),
  stopped: (scene) => ({
    ...interrupted(scene, 'stop_sequence'),
    stopSequence: asString(asArray(scene.fields.stop_sequences)[0]) ?? 'END',
  }),
  paused: pausedTurn,
  empty: () => ({ blocks: [], stopReason: 'end_turn' }),
  'invalid-json': (scene) => textTurn(scene, `Here is the JSON: ${stringify(outputValue(scene))}`),
  mismatch: (scene) => textTurn(scene, stringify(mismatched(outputValue(scene)))),
  'stream-broken': (scene) => interrupted(scene, 'end_turn'),
};
