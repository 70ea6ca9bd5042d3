import { describe, expect, test } from 'vitest';
import { readJson } from '../json/parse.ts';
import { pretty } from '../json/stringify.ts';
import { checkText } from './check-text.ts';
import { exampleBody } from './example.ts';
import { fixAll, fixOne } from './fix.ts';

export const string = { type: 'string' };
export const object = (properties, more = {}) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  ...more,
});
export const field = (schema, more = {}) => object({ a: schema }, more);
export const user = (content) => ({ role: 'user', content });
export const assistant = (content) => ({ role: 'assistant', content });

/** A case is a schema's `text`, a `schema`, or a `body` laid over a minimal request. */
function prepare({ text, schema, body, model, location, use, strict }) {
  if (body || location) return [pretty(exampleBody({ schema, use, body })), { kind: 'request', model, location }];
  return [text ?? pretty(schema), { kind: 'schema', model, use, strict }];
}

const INPUT_KEYS = ['text', 'schema', 'body', 'model', 'location', 'use', 'strict'];
const EXPECTATION_KEYS = ['severity', 'pointer', 'marked', 'api', 'safe', 'fixed'];

/** A misspelt key would silently drop its assertion. */
function refuseUnknownKeys(cases, known) {
  for (const each of cases) {
    const unknown = Object.keys(each).find((key) => !known.includes(key));
    if (unknown !== undefined) throw new Error(`Unknown key "${unknown}" in ${JSON.stringify(each)}`);
  }
}

/**
 * Runs a rule's tables. An invalid case gives exactly one finding of the rule, and may state its `severity`, `pointer`,
 * `marked` text, `api` words, the fix's `safe` grade and the `fixed` result (null for no fix).
 */
export function testRule(rule, tables) {
  const { valid, invalid } = tables;
  refuseUnknownKeys([tables], ['valid', 'invalid']);
  refuseUnknownKeys(valid, INPUT_KEYS);
  refuseUnknownKeys(invalid, [...INPUT_KEYS, ...EXPECTATION_KEYS]);
  const findingsOf = (text, subject) => checkText(text, subject).filter((finding) => finding.rule === rule.name);
  const named = (cases) => cases.map((each) => [JSON.stringify(each).slice(0, 110), each]);

  describe(rule.name, () => {
    test.each(named(valid))('accepts %s', (_, each) => expect(findingsOf(...prepare(each))).toEqual([]));

    test.each(named([...(rule.example ? [rule.example] : []), ...invalid]))('reports %s', (_, each) => {
      const [text, subject] = prepare(each);
      const findings = findingsOf(text, subject);
      expect(findings).toHaveLength(1);
      const [finding] = findings;
      expect(finding.severity).toBe(each.severity ?? rule.severity);
      if ('pointer' in each) expect(finding.pointer).toBe(each.pointer);
      if (each.marked) expect(text.slice(finding.range.start, finding.range.end)).toBe(each.marked);
      if (each.api) expect(finding.apiMessage).toContain(each.api);
      if ('safe' in each) expect(finding.fix.safe).toBe(each.safe);
      if ('fixed' in each) expect(finding.fix === undefined).toBe(each.fixed === null);
      if (!finding.fix) return;
      if (finding.fix.location)
        return expect(findingsOf(text, { ...subject, location: finding.fix.location })).toEqual([]);

      const fixed = fixOne(text, subject, finding);
      expect(readJson(fixed)).toBeDefined();
      expect(findingsOf(fixed, subject)).toEqual([]);
      expect(fixOne(fixed, subject, finding)).toBe(fixed);
      expect(fixAll(text, subject, (other) => other.rule === rule.name).text).toBe(fixed);
      if (typeof each.fixed === 'string') expect(fixed).toBe(each.fixed);
      else if (each.fixed && subject.kind === 'request')
        expect(readJson(fixed)).toEqual(exampleBody({ body: each.fixed }));
      else if (each.fixed) expect(readJson(fixed)).toEqual(each.fixed);
    });
  });
}
