import { type Draft, newDraft, newMessage } from '../draft/draft.ts';
import { BUDGETS, FORMATS } from '../schema/subset.ts';

const BRIEF = `You write a JSON Schema for Claude's structured outputs from the user's description. Answer with the schema alone, as JSON.

- The root is an object. Every object has "additionalProperties": false and lists its required properties.
- Use only type, properties, required, items, enum, const, anyOf, $defs, $ref, description and format. No recursion.
- The formats are ${[...FORMATS].join(', ')}.
- State bounds on numbers, lengths and counts in a description, never as keywords.
- Have at most ${BUDGETS.optional} optional properties and ${BUDGETS.unions} unions, and prefer required properties.
- Describe each property in a few words, in the user's language, unless its name says it all.`;

/** Asks for a schema, or for a change to `current`. A schema of schemas is outside the subset, so the answer is free text. */
export function describingDraft({ model, location, settings }: Draft, words: string, current?: string): Draft {
  const text = current ? `Change this schema as described, and keep the rest:\n\n${current}\n\n${words}` : words;
  const draft = newDraft({ model, location, system: BRIEF, messages: [newMessage('user', text)] });
  draft.output.enabled = false;
  draft.settings.anthropic_version = settings.anthropic_version;
  return draft;
}
