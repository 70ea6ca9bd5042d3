import { placeName, pluralize } from '../wording.ts';
import { MAX_MARKS, readAnswer } from './answer.ts';
import type { Content } from './content.ts';
import { type Diagnosis, resend, type ToolCall } from './diagnosis.ts';
import type { Context } from './exchange.ts';
import { suspectsIn } from './suspects.ts';

/** Adds a warning to a valid answer if a string in it looks corrupted. */
function withSuspects(valid: Diagnosis): Diagnosis {
  const [first, ...others] = suspectsIn(valid);
  if (!first) return valid;
  const subject = others.length === 0 ? `${placeName(first.pointer)} looks` : `${others.length + 1} values look`;
  return {
    ...valid,
    cause: 'suspect',
    title: `Valid against the schema, but ${subject} corrupted`,
    detail: first.message,
    actions: resend,
  };
}

function calledTools({ calls: written }: Content, { readerFor, request }: Context): Diagnosis {
  const calls = written.map(({ id, name, json }): ToolCall => {
    const reader = readerFor(name);
    const answer = readAnswer(json, reader, request);
    if (typeof answer === 'string')
      return { id, name, json, violations: [{ pointer: '', message: `The input is not JSON. ${answer}` }], notes: [] };
    return {
      id,
      name,
      ...answer,
      violations: reader ? answer.violations : [{ pointer: '', message: 'The request has no tool of this name.' }],
    };
  });
  const faulty = calls.find(({ violations }) => violations.length > 0);
  if (faulty) {
    const remedy = 'Do not run it. Send the violations back as an error result. A strict tool is held to its schema.';
    return {
      kind: 'mismatch',
      cause: 'tool-input',
      title: `The call to \`${faulty.name}\` doesn’t match its schema`,
      remedy,
      calls,
    };
  }
  const title =
    calls.length === 1
      ? `Called \`${calls[0]?.name}\` with valid input`
      : `Made ${calls.length} tool calls with valid input`;
  return withSuspects({ kind: 'tool-call', title, calls });
}

/** The diagnosis of a turn that ended normally. */
export function finished(content: Content, context: Context): Diagnosis {
  if (content.calls.length > 0) return calledTools(content, context);
  const reader = context.readerFor();
  if (content.json === undefined) {
    if (content.text?.trim())
      return {
        kind: 'ok',
        title: 'Answered in text',
        detail: 'The request has no output schema, so there is nothing to validate.',
      };
    const detail = content.thinking
      ? 'It thought, and then ended its turn without an answer.'
      : 'The turn ended normally, with no text and no tool call.';
    return {
      kind: 'empty',
      title: 'The model wrote nothing',
      detail,
      remedy: 'Send it again. If it repeats, ask for the answer more directly.',
      actions: resend,
    };
  }
  const output = readAnswer(content.json, reader, context.request);
  if (typeof output === 'string') {
    const text = [content.text, content.json].filter(Boolean).join('\n\n');
    const remedy = 'Send it again. If it repeats, check that no gateway drops `output_config` on the way.';
    return {
      kind: 'invalid-json',
      title: 'The answer is not JSON',
      detail: output,
      remedy,
      text,
      actions: resend,
    };
  }
  const [first] = output.violations;
  if (first) {
    const title =
      output.violations.length === 1
        ? `The answer doesn’t match the schema at ${placeName(first.pointer)}`
        : `The answer doesn’t match the schema in ${output.violations.length < MAX_MARKS ? '' : 'at least '}${pluralize(output.violations.length, 'place')}`;
    return {
      kind: 'mismatch',
      title,
      remedy: 'Tell the model what to correct, or send it again.',
      output,
      actions: [{ type: 'correct' }, ...resend],
    };
  }
  const detail =
    output.notes.length > 0
      ? `${pluralize(output.notes.length, 'enum value')} came in another letter case and ${output.notes.length === 1 ? 'is' : 'are'} shown as in the schema. Compare them ignoring case in your code.`
      : undefined;
  return withSuspects({ kind: 'ok', title: 'Complete, and valid against the schema', detail, output });
}
