import { stringify } from '../../../json/stringify.ts';
import { asArray, type Json, type JsonObject, numberOf, objectFrom, typeOf } from '../../../json/value.ts';
import type { Node } from '../syntax.ts';
import type { Classes } from './classes.ts';
import { decimalSchema } from './decimal.ts';
import { annotate, constrain, constraintsOf, optionsOf } from './options.ts';
import { SCALARS } from './scalars.ts';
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

/** Where a type is being read. */
export type TypeContext = {
  classes: Classes;
  /** Such as `Order.total`, for messages. */
  subject: string;
  refer(definition: Node): JsonObject;
  /** The name and the values of the field that tells a model from the others of a union. */
  tagOf(definition: Node, field: string): { name: string; values: Json[] } | undefined;
};

const NONE: Keywords = new Map();
const MAX_DEPTH = 100;
const MAX_DIGITS = 100;

function jsonTypeOf(values: Json[]): JsonObject {
  const types = new Set(values.map((value) => (Number.isInteger(numberOf(value)) ? 'integer' : typeOf(value))));
  return types.size === 1 ? { type: [...types][0] } : {};
}

export const enumOf = (values: Json[]): JsonObject => ({ ...jsonTypeOf(values), enum: values });

const distinct = <T extends Json>(values: T[]): T[] => [
  ...new Map(values.map((value) => [stringify(value), value])).values(),
];

/** Follows quotes and `NewType` to the type itself. */
export function unwrap(classes: Classes, term: Term, depth = 0): Term {
  classes.step();
  if (depth > MAX_DEPTH) return { at: term.at, kind: 'unknown', reason: 'this type is defined by itself' };
  const inner =
    term.kind === 'scalar' && typeof term.value === 'string'
      ? classes.evaluator.quoted(term.value, term.at)
      : headOf(term) === 'NewType' && argumentsOf(term)[1];
  return inner ? unwrap(classes, inner, depth + 1) : term;
}

/** The members of a union or the values of a `Literal`, with those of the ones nested in it. */
export function flatten(classes: Classes, term: Term, heads: RegExp, depth = 0): Term[] {
  classes.step();
  if (!heads.test(headOf(term)) || term.kind !== 'subscript') return [term];
  if (depth > MAX_DEPTH) refuse(term, 'this type is defined by itself');
  const items = term.items.flatMap((item) => (item.kind === 'list' ? item.items : item));
  if (headOf(term) === 'Optional') items.push({ at: term.at, kind: 'scalar', value: null });
  return items.flatMap((item) =>
    flatten(classes, headOf(term) === 'Literal' ? item : unwrap(classes, item), heads, depth + 1),
  );
}

function tagged(context: TypeContext, members: Term[], discriminator: Term): JsonObject {
  const tags = members.map((member) => {
    const tag = member.kind === 'defined' && context.tagOf(member.node, textOf(discriminator));
    return tag ? { ...tag, schema: context.refer(member.node) } : refuse(member, 'this member has no Literal tag');
  });
  const mapping = objectFrom(
    tags.flatMap(({ values, schema }) => values.map((value) => [String(value), schema.$ref as Json] as const)),
  );
  return { oneOf: tags.map(({ schema }) => schema), discriminator: { propertyName: tags[0]?.name, mapping } };
}

function union(context: TypeContext, term: Term, constraints: Keywords, depth: number): JsonObject {
  const all = flatten(context.classes, term, /^(?:Union|Optional)$/);
  const members = all.filter((member) => !isNone(member));
  const discriminator = constraints.get('discriminator');
  const read = (member: Term): JsonObject =>
    schemaOf(context, member, members.length === 1 ? constraints : NONE, depth);
  const asTagged =
    discriminator &&
    members.length > 1 &&
    context.classes.attempt(context.subject, 'the discriminator is left out', () =>
      tagged(context, members, discriminator),
    );
  if (members.length > 1) {
    constrain(
      context.classes,
      context.subject,
      {},
      new Map([...constraints].filter(([key]) => key !== 'discriminator')),
    );
  }
  const branches = [
    ...(asTagged ? [asTagged] : members.map(read)),
    ...(members.length < all.length ? [{ type: 'null' }] : []),
  ];
  const anyOf = distinct(
    branches.flatMap((branch: JsonObject) =>
      branch.anyOf && Object.keys(branch).length === 1 ? asArray(branch.anyOf) : [branch],
    ),
  );
  return anyOf.length === 1 ? (anyOf[0] as JsonObject) : { anyOf };
}

function mapOf(key: JsonObject, value: JsonObject): JsonObject {
  const { type, pattern, title: _, ...names } = key;
  const values = Object.keys(value).length > 0 ? value : true;
  return {
    type: 'object',
    ...(pattern ? { patternProperties: objectFrom([[String(pattern), values]]) } : { additionalProperties: values }),
    ...((type === 'string' || key.$ref) && Object.keys(names).length > 0 && { propertyNames: names }),
  };
}

function sizeOf(term: Term): number {
  const size = numberOf(dataOf(term)) ?? -1;
  const isUsable = Number.isInteger(size) && size >= 0 && size <= MAX_DIGITS;
  return isUsable ? size : refuse(term, `a whole number up to ${MAX_DIGITS} is needed here`);
}

function decimal(context: TypeContext, constraints: Keywords): JsonObject {
  const sizes = ['max_digits', 'decimal_places'];
  const [digits, places] = sizes.map((key) => {
    const term = constraints.get(key);
    return term && context.classes.attempt(context.subject, `${key} is left out`, () => sizeOf(term));
  });
  const bounds = new Map([...constraints].filter(([key]) => !sizes.includes(key)));
  const number = constrain(context.classes, context.subject, { type: 'number' }, bounds);
  return decimalSchema(number, { digits, places });
}

function unconstrained(context: TypeContext, term: Term, inner: (item: Term | undefined) => JsonObject): JsonObject {
  const name = headOf(term);
  const items = argumentsOf(term);
  if (isNone(term)) return { type: 'null' };
  if (term.kind === 'defined') {
    const isReadable = term.node.name === 'TypeDefinition' || context.classes.kindOf(term.node) !== 'plain';
    return isReadable ? context.refer(term.node) : refuse(term, `${context.classes.nameOf(term.node)} is not a model`);
  }
  if (term.kind === 'subscript' && term.of.kind === 'defined') refuse(term, 'generic models are not read');
  if (term.kind === 'call' && !name.startsWith('con'))
    refuse(term, `${name || 'this call'} is not a type that can be read`);
  if (name === 'Literal' && items.length > 0) {
    const values = distinct(flatten(context.classes, term, /^Literal$/).map(dataOf));
    return values.length === 1 ? { ...jsonTypeOf(values), const: values[0] } : enumOf(values);
  }
  if (/^(?:[lL]ist|conlist|(?:Mutable)?Sequence|Iterable|[dD]eque)$/.test(name))
    return { type: 'array', items: inner(items[0]) };
  if (/^(?:(?:con)?(?:frozen)?set|(?:Frozen|Abstract|Mutable)?Set)$/.test(name)) {
    return { type: 'array', items: inner(items[0]), uniqueItems: true };
  }
  if (/^(?:[dD]ict|(?:Mutable)?Mapping|OrderedDict|DefaultDict|defaultdict)$/.test(name))
    return mapOf(inner(items[0]), inner(items[1]));
  if (/^[tT]uple$/.test(name)) {
    if (items.length === 0 || headOf(items[1]) === '...') return { type: 'array', items: inner(items[0]) };
    const prefixItems = (items[0]?.kind === 'list' ? items[0].items : items).map(inner);
    const { length } = prefixItems;
    return { type: 'array', ...(length > 0 && { prefixItems }), minItems: length, maxItems: length };
  }
  const scalar =
    SCALARS.get(name) ?? refuse(term, name ? `${name} is neither defined here nor a known type` : 'this is not a type');
  return { ...scalar };
}

/** The schema of a type. A part that cannot be read is reported and allows any value. */
export function schemaOf(context: TypeContext, written: Term, given = NONE, depth = 0): JsonObject {
  const { classes, subject } = context;
  const read = (): JsonObject => {
    const term = unwrap(classes, written);
    const name = headOf(term);
    if (depth > MAX_DEPTH) refuse(term, 'this type is nested too deeply');
    const [first, ...metadata] = argumentsOf(term);
    if (name === 'Annotated' && first) {
      const options = optionsOf(classes, subject, metadata);
      const schema = schemaOf(context, first, new Map([...constraintsOf(options), ...given]), depth + 1);
      return annotate(classes, subject, schema, options);
    }
    if (/^(?:Union|Optional)$/.test(name) && first) return union(context, term, given, depth + 1);
    // `constr(...)` and the other `con…` types take the keywords of `Field`.
    const asField: Term = {
      at: term.at,
      kind: 'call',
      of: { at: term.at, kind: 'known', name: 'Field', isV1: isV1(term) },
      items: [],
      entries: keywordsOf(term),
    };
    const constraints = new Map([
      ...constraintsOf(optionsOf(classes, subject, name.startsWith('con') ? [asField] : [])),
      ...given,
    ]);
    if (/^(?:Decimal|condecimal)$/.test(name)) return decimal(context, constraints);
    const schema = unconstrained(context, term, (item) => (item ? schemaOf(context, item, NONE, depth + 1) : {}));
    return constrain(classes, subject, schema, constraints);
  };
  return classes.attempt(subject, 'any value is allowed there', read) ?? {};
}
