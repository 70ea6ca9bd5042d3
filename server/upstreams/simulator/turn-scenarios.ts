import type { Scenario } from '../../../core/api/scenarios.ts';
import { stringify } from '../../../core/json/stringify.ts';
import { asArray, asString, entriesOf, isObject, isScalar, type Json, objectFrom } from '../../../core/json/value.ts';
import { Failure } from '../../failure.ts';
import type { ErrorScenario } from './error-scenarios.ts';
import type { ParsedRequest, Tool } from './request.ts';
import { outputTokens, truncate } from './tokens.ts';
import { finalAnswer, pausedTurn, sample, type Turn, textTurn, thinking, toolCalls } from './turn.ts';

function needs(part: string): never {
  throw new Failure('bad-request', `To simulate this scenario, the request needs ${part}.`);
}

const firstTool = (request: ParsedRequest): Tool => request.tools[0] ?? needs('a tool');
const outputValue = (request: ParsedRequest): Json => sample(request, request.schema ?? needs('an output schema'));

/** The final answer, stopped a little past half way through its text. */
function interrupted(request: ParsedRequest, stopReason: string): Turn {
  const turn = finalAnswer(request);
  const thought = outputTokens(thinking(request));
  return truncate(turn, thought + Math.floor((outputTokens(turn.blocks) - thought) * 0.6), stopReason);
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
function withWrongEnumCase(request: ParsedRequest): Turn {
  const flipCase = (turn: Turn, schema: Json | undefined): Turn | undefined => {
    const members = new Set(enumMembers(schema).map((member) => stringify(member)));
    const block = turn.blocks.at(-1);
    // A key's colon is part of the match, so that a key never equals an enum value.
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
    flipCase(finalAnswer(request), request.schema) ??
    request.tools.map((tool) => flipCase(toolCalls(request, [tool]), tool.schema)).find(Boolean) ??
    needs('a required property that is an enum of words')
  );
}

/** The scenarios that come with HTTP 200. */
export const TURN_SCENARIOS: Record<Exclude<Scenario, ErrorScenario>, (request: ParsedRequest) => Turn> = {
  ok: finalAnswer,
  'enum-case': withWrongEnumCase,
  'tool-call': (request) => toolCalls(request, [firstTool(request)]),
  'parallel-calls': (request) => toolCalls(request, [firstTool(request), request.tools[1] ?? firstTool(request)]),
  truncated: (request) => interrupted(request, 'max_tokens'),
  refusal: (request) => ({
    ...interrupted(request, 'refusal'),
    stopDetails: { type: 'refusal', category: 'reasoning_extraction', explanation: null },
  }),
  'enforcement-failed': (request) => interrupted(request, 'schema_enforcement_failed'),
  'context-full': (request) => interrupted(request, 'model_context_window_exceeded'),
  stopped: (request) => ({
    ...interrupted(request, 'stop_sequence'),
    stopSequence: asString(asArray(request.fields.stop_sequences)[0]) ?? 'END',
  }),
  paused: pausedTurn,
  empty: () => ({ blocks: [], stopReason: 'end_turn' }),
  'invalid-json': (request) => textTurn(request, `Here is the JSON: ${stringify(outputValue(request))}`),
  mismatch: (request) => textTurn(request, stringify(mismatched(outputValue(request)))),
  'stream-broken': (request) => interrupted(request, 'end_turn'),
};
