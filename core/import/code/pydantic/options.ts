import { asObject, entriesOf, isObject, type JsonObject, numberOf, setOwn } from '../../../json/value.ts';
import type { Classes } from './classes.ts';
import {
  argumentsOf,
  dataOf,
  headOf,
  isNone,
  isV1,
  type Keywords,
  keywordsOf,
  refuse,
  type Term,
  textOf,
} from './terms.ts';

const BOUNDS = {
  gt: 'exclusiveMinimum',
  ge: 'minimum',
  lt: 'exclusiveMaximum',
  le: 'maximum',
  multiple_of: 'multipleOf',
};
const KEYWORDS_BY_TYPE: Record<string, Record<string, string>> = {
  integer: BOUNDS,
  number: BOUNDS,
  string: { min_length: 'minLength', max_length: 'maxLength', pattern: 'pattern' },
  array: { min_length: 'minItems', max_length: 'maxItems' },
  object: { min_length: 'minProperties', max_length: 'maxProperties' },
};
const CONSTRAINT = /^(?:[gl][te]|multiple_of|m(?:in|ax)_length|pattern|max_digits|decimal_places|discriminator)$/;
const DESCRIBES =
  /^(?:default(?:_factory)?|(?:validation_)?alias|title|description|examples|deprecated|json_schema_extra)$/;
const NO_EFFECT =
  /^(?:serialization_alias|alias_priority|exclude(?:_if)?|frozen|validate_default|repr|init(?:_var)?|kw_only|strict|coerce_numbers_to_str|allow_inf_nan|union_mode|fail_fast|strip_whitespace|to_upper|to_lower|hash|compare)$/;
const RENAMED = new Map([
  ['min_items', 'min_length'],
  ['max_items', 'max_length'],
]);
/** The keywords that positional arguments fill. */
const POSITIONS = new Map(
  Object.entries({
    Field: ['default'],
    field: [],
    StringConstraints: [],
    Interval: [],
    Gt: ['gt'],
    Ge: ['ge'],
    Lt: ['lt'],
    Le: ['le'],
    MultipleOf: ['multiple_of'],
    MinLen: ['min_length'],
    MaxLen: ['max_length'],
    Len: ['min_length', 'max_length'],
    Discriminator: ['discriminator'],
  } as Record<string, string[]>),
);

/** The options that `Field(...)` and the metadata of `Annotated` give, the later overriding the earlier. */
export function optionsOf(classes: Classes, subject: string, metadata: Term[]): Keywords {
  const options: Keywords = new Map();
  for (const term of metadata) {
    const name = headOf(term);
    if (term.kind === 'scalar' || /^(?:Strict|AllowInfNan|FailFast|Tag|(?:Plain|Wrap)Serializer)$/.test(name)) continue;
    if (/Validator$/.test(name)) {
      classes.remark(term.at, `${subject}: ${name} runs code that JSON Schema cannot express, so it is left out.`);
      continue;
    }
    classes.attempt(subject, 'it is left out', () => {
      const positions = POSITIONS.get(name) ?? refuse(term, `${name || 'this annotation'} is not understood`);
      const given = argumentsOf(term).map((item, index): [string, Term] => [positions[index] ?? 'an argument', item]);
      for (const [written, value] of [...given, ...keywordsOf(term)]) {
        const key = written === 'regex' && isV1(term) ? 'pattern' : (RENAMED.get(written) ?? written);
        if (NO_EFFECT.test(key) || (key === 'default' ? headOf(value) === '...' : isNone(value))) continue;
        const earlier = key === 'json_schema_extra' && value.kind === 'dict' ? options.get(key) : undefined;
        const entries = new Map([...keywordsOf(earlier), ...keywordsOf(value)]);
        if (CONSTRAINT.test(key) || DESCRIBES.test(key))
          options.set(key, earlier ? { at: value.at, kind: 'dict', entries } : value);
        else classes.attempt(subject, 'it is left out', () => refuse(value, `${key} is not an option of Pydantic 2`));
      }
    });
  }
  return options;
}

export const constraintsOf = (options: Keywords): Keywords =>
  new Map([...options].filter(([key]) => CONSTRAINT.test(key)));

export function constrain(classes: Classes, subject: string, schema: JsonObject, constraints: Keywords): JsonObject {
  for (const [key, term] of constraints) {
    const keyword = KEYWORDS_BY_TYPE[String(schema.type)]?.[key];
    if (!keyword) {
      // With no type, the limit may be one that Pydantic writes.
      const how = schema.type ? 'remark' : 'report';
      classes[how](term.at, `${subject}: JSON Schema has no such limit for this type, so ${key} is left out.`);
      continue;
    }
    classes.attempt(subject, `${key} is left out`, () => {
      const value = headOf(term) === 'Decimal' ? Number(dataOf(term)) : dataOf(term);
      if (key === 'pattern') schema.pattern = textOf(term);
      else schema[keyword] = Number.isFinite(numberOf(value)) ? value : refuse(term, 'a number is needed here');
    });
  }
  return schema;
}

/** Adds the annotations (title, description, default and so on). `constrain` adds the constraints. */
export function annotate(classes: Classes, subject: string, schema: JsonObject, options: Keywords): JsonObject {
  for (const key of ['title', 'description', 'default', 'examples', 'deprecated', 'json_schema_extra']) {
    const term = options.get(key);
    if (!term || (key !== 'default' && isNone(term))) continue;
    classes.attempt(
      subject,
      `its ${key} is left out`,
      () => {
        const value = key === 'title' || key === 'description' ? textOf(term) : dataOf(term);
        if (key !== 'json_schema_extra') schema[key] = key === 'deprecated' ? value !== false : value;
        else if (!isObject(value)) refuse(term, 'a dict is needed here');
        else for (const entry of entriesOf(asObject(value))) setOwn(schema, ...entry);
      },
      key === 'default' ? 'remark' : 'report',
    );
  }
  if (schema.deprecated === false) delete schema.deprecated;
  return schema;
}
