import { asText } from '../../json/stringify.ts';
import { asArray, asObject, asString } from '../../json/value.ts';
import { freeName, renameKey } from '../../schema/rewrites.ts';
import type { Site } from '../../schema/walk.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { withField } from './common.ts';

const NAME =
  /^(?:(?:my|model|internal|inner|your)_?)?(?:reasoning(?:_?(?:steps|trace|process))?|thinking(?:_?(?:steps|process))?|thoughts?(?:_?process)?|chain_?of_?thoughts?|cot|scratch_?pad|monologue|step_?by_?step(?:_?(?:reasoning|thinking))?)$/i;
const WORDS =
  /chain.of.thought|(?:think|reason)(?:ing)?,? step.by.step|step.by.step (?:reasoning|thinking|thought)|your (?:\w+ )?(?:reasoning|thinking|thought process)/i;
/** Every match of `WORDS` holds one of these, which are far quicker to look for. */
const TELLTALE = /thought|step.by|your /i;

export function asksForReasoning({ isProperty, name, schema }: Site): boolean {
  if (!isProperty) return false;
  const description = asString(schema.description) ?? '';
  return NAME.test(String(name)) || (TELLTALE.test(description) && WORDS.test(description));
}

export const reasoningField: SchemaRule = {
  name: 'reasoning-field',
  severity: 'warning',
  summary:
    'A field that asks for the model’s thinking or step-by-step reasoning can draw a billed `reasoning_extraction` refusal.',
  evidence: DOCUMENTED.troubleshooting,
  example: withField({ type: 'string', description: 'Think step by step.' }, 'chain_of_thought'),
  site(site, report) {
    const { parent, schema } = site;
    if (!parent || !asksForReasoning(site)) return;
    const name = String(site.name);
    const renamed = NAME.test(name)
      ? freeName('explanation', (candidate) => Object.hasOwn(asObject(parent.schema.properties), candidate))
      : undefined;
    const rewrite = (): void => {
      if (schema.description === undefined || WORDS.test(asText(schema.description)))
        schema.description = 'A short explanation of the answer.';
      if (!renamed) return;
      const properties = asObject(parent.schema.properties);
      if (Object.hasOwn(properties, renamed)) return;
      renameKey(properties, name, renamed);
      if (parent.required.has(name))
        parent.schema.required = asArray(parent.schema.required).map((other) => (other === name ? renamed : other));
    };
    report({
      site,
      mark: 'key',
      message:
        'Asking for the model’s reasoning can trigger a refusal, which is billed. Ask for a short explanation instead.',
      fix: {
        title: renamed ? `Rename it to \`${renamed}\`` : 'Ask for a short explanation in its description',
        safe: false,
        renames: renamed !== undefined,
        reshapes: true,
        rewrite,
      },
    });
  },
};
