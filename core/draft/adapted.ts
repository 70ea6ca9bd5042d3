import { type Adaptation, adaptAll } from '../adapt/adapt.ts';
import { adapterOf } from '../adapt/adapter.ts';
import { AdaptError } from '../adapt/changes.ts';
import { parseJson, syntaxProblem } from '../json/parse.ts';
import type { Mark } from '../json/pointer.ts';
import { pretty } from '../json/stringify.ts';
import { LIMITS } from '../limits.ts';
import { type ReadText, readText } from '../rules/read-text.ts';
import { createValidator } from '../schema/validate/validate.ts';
import type { Draft } from './draft.ts';
import { enforcedIn } from './fit.ts';
import { type DraftSchema, schemasOfDraft } from './schemas.ts';

/** With Adapt on, a readable strict schema has its `adaptation`, or else the `refusal` that says why not. */
export type ReadSchema = DraftSchema & ReadText & { adaptation?: Adaptation; refusal?: AdaptError };

/** The schemas stay the same while a prompt is typed, and through all the cases of a batch. */
const adaptationCache = new Map<string, Adaptation[]>();

export function readSchemas(draft: Draft): ReadSchema[] {
  const schemas = schemasOfDraft(draft).map(
    (schema): ReadSchema => ({ ...schema, ...readText(schema.text, 'schema') }),
  );
  const pending = draft.adapt ? schemas.filter(({ root, options }) => root && options.strict) : [];
  while (pending.length > 0) {
    try {
      const sources = pending.map(({ id, root, options }) => ({
        schema: root?.value ?? null,
        use: options.use,
        enforced: enforcedIn(draft, id),
      }));
      const inputs = sources.map(({ use, enforced }, index) => [pending[index]?.text, use, enforced]);
      const key = JSON.stringify([draft.model, draft.depth, draft.fit, inputs]);
      const adaptations = adaptationCache.get(key) ?? adaptAll(sources, draft.model, draft.depth, draft.fit);
      if (adaptationCache.size > LIMITS.variants) adaptationCache.clear();
      adaptationCache.set(key, adaptations);
      for (const [index, schema] of pending.splice(0).entries()) schema.adaptation = adaptations[index];
    } catch (error) {
      if (!(error instanceof AdaptError)) throw error;
      for (const refused of pending.splice(error.index, 1)) refused.refusal = error;
    }
  }
  return schemas;
}

export const isChanged = ({ adaptation }: ReadSchema): boolean => (adaptation?.changes.length ?? 0) > 0;

/** A schema that needs no change goes as it was typed. */
export const sentText = (schema: ReadSchema): string =>
  isChanged(schema) ? pretty(schema.adaptation?.schema) : schema.text.trim();

export type AnswerCheck = { error: string } | { violations: Mark[]; written: string; inexpressible: Mark[] };

/** Whether a value fits one of the draft's schemas, and how the model would have to write it. */
export function tryAnswer(draft: Draft, schemaId: string, text: string): AnswerCheck {
  const { adaptation } = readSchemas(draft).find(({ id }) => id === schemaId) ?? {};
  const parsed = parseJson(text);
  const problem = syntaxProblem(parsed);
  if (problem || !parsed.root) return { error: `This is not JSON. ${problem?.message}` };
  if (!adaptation) return { error: 'The schema is not adapted.' };
  const { validate, encode } = adapterOf(adaptation);
  const written = encode(parsed.root.value);
  const violations = validate(parsed.root.value);
  return {
    violations,
    written: pretty(written),
    inexpressible: violations.length > 0 ? [] : createValidator(adaptation.schema)(written),
  };
}
