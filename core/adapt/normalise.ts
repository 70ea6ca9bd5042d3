import { toPath } from '../json/pointer.ts';
import { asArray, type Json, type JsonObject } from '../json/value.ts';
import { LIMITS } from '../limits.ts';
import { constrains, partOf } from '../schema/reader.ts';
import { RECURSION_HINT } from '../schema/rewrites.ts';
import { isConstraining, KEYWORDS } from '../schema/subset.ts';
import { allowedTypes, allowedValues } from '../schema/types.ts';
import { createValidityTest } from '../schema/validate/validate.ts';
import { alternatives, isMixin, isWorthSplitting, type Union, unionsIn } from './branching.ts';
import { AdaptError, type ChangeLog } from './changes.ts';
import { arrayShape, objectShape, type Scope } from './containers.ts';
import { guessTypes, typesMeantBy } from './guess-types.ts';
import { move, moveConstraints, notesOf } from './leftovers.ts';
import { forbidsAll, type Part, PartReader } from './parts.ts';
import { listedShape, scalarShape } from './scalars.ts';
import { ofTypes, type Shape, scalar, unaliased, unionOf } from './shape.ts';
import { siblingProperties } from './siblings.ts';

const MAX_STEPS = 150_000;
/** Unions that apply together multiply. Past this many combinations the later ones are only described. */
const MAX_COMBINATIONS = 24;
const NOTHING: Part[] = [];
/** Keywords that shape a value even under a draft that lacks them, as their author meant them to. */
const NEWER_FORMS = ['prefixItems', 'propertyNames'];
const OBJECT: JsonObject = { type: 'object' };

/** A definition that adds to what it inherits, and so is named for itself rather than for its base. */
const extendsAnother = ({ schema, pointer }: Part): boolean =>
  asArray(schema.allOf).length > 1 && /\/(?:\$defs|definitions|schemas)\/[^/]+$/.test(pointer);

type Built = { shape: Shape; recurs: boolean };

/**
 * Reduces any JSON Schema to shapes. A recursion is written out `depth` levels deep. For example:
 *
 *     { allOf: [{ $ref: '#/$defs/Pet' }],
 *       oneOf: [{ properties: { kind: { const: 'cat' }, lives: { type: 'integer', maximum: 9 } } },
 *               { properties: { kind: { const: 'dog' } } }],
 *       $defs: { Pet: { type: 'object', properties: { name: { type: 'string' } } } } }
 *
 * 1. `shapeOf` gathers the parts that all apply to the value: the root, its `allOf` member, and Pet.
 * 2. `build` finds the `oneOf`. Its branches have tags and add properties, so it is worth splitting.
 * 3. `split` calls `shapeOf` for each branch, with those three parts beside it and `oneOf` marked as `alreadySplit`.
 * 4. No union is left, so `typed` makes one object of the four parts, and calls `shapeOf` for each property.
 * 5. The API has no `maximum`, so it is kept in the `moved` of the shape of `lives`, to be written in its description.
 *
 * The result is a union of the objects { name, kind: 'cat', lives } and { name, kind: 'dog' }. A union that is not worth
 * splitting moves into the description, and its branches become `maybe` parts, which only add optional properties.
 */
export class Normaliser {
  private readonly reader: PartReader;
  private readonly ids = new Map<JsonObject, number>();
  private readonly built = new Map<unknown, Built>();
  private readonly underWay = new Set<unknown>();
  /** How many levels of recursion enclose the current schema. */
  private level = 0;
  private isValid: ReturnType<typeof createValidityTest> | undefined;
  private recursions = 0;
  private steps = 0;
  private combinations = 1;

  constructor(
    private readonly root: Json,
    private readonly depth: number,
    private readonly log: ChangeLog,
  ) {
    this.reader = new PartReader(root, log);
  }

  run(): Shape {
    return this.shapeOf(partOf(this.root, ''), NOTHING, '');
  }

  private readonly shapeOf = (given: Part[], possible: Part[], fallback: string): Shape => {
    const maybe = [...possible];
    const pointer = (given[0] ?? maybe[0])?.pointer ?? fallback;
    // Merging many parts is more work than one step.
    this.steps += 1 + (given.length >> 2);
    if (this.steps > MAX_STEPS)
      throw new AdaptError(
        'The schema’s unions and `allOf` members multiply into too many combinations to write out. Simplify them.',
        pointer,
      );
    const all = this.reader.gather(given, maybe);
    const first = all.findIndex((part) => constrains(part.schema, part.alreadySplit));
    let shape: Shape;
    if (first < 0 && possible.length > 0) shape = this.anyFormOf(possible, pointer);
    else shape = this.shared(first <= 0 ? all : all.slice(first), maybe, pointer);
    // A description beside a `$ref` goes on an alias, so that the definition's own shape can still be shared.
    const outer = first < 0 && possible.length > 0 ? all : first > 0 ? all.slice(0, first) : NOTHING;
    if (first < 0 && unaliased(shape).kind !== 'any')
      this.log.add(
        pointer,
        'narrowed',
        `Any value is allowed ${given.length > 0 ? 'here' : 'where this branch does not apply'}, but only the forms that the branches name are sent.`,
      );
    if (first > 0 && outer.some(({ schema }) => schema.$ref))
      shape.name ??= toPath((outer.find(extendsAnother) ?? all[first])?.pointer ?? '').at(-1);
    const isMarked = all.some(({ schema }) => schema.nullable === true);
    if (isMarked && !given.every((part) => this.allowsNull(part)))
      this.log.add(
        pointer,
        'none',
        '`nullable` is left out, as another part forbids null. To allow it, put it beside `allOf`.',
      );
    else if (isMarked) {
      this.log.add(pointer, 'none', '`nullable` is written in the standard way.');
      const { notes } = shape;
      const isOwn = all.length === 1 && shape.kind === 'scalar';
      shape = unionOf([isOwn ? { ...shape, notes: undefined } : shape, scalar({ type: 'null' }, pointer)], pointer);
      if (isOwn) shape = { ...shape, notes };
    }
    const notes = notesOf(outer, this.log);
    return notes ? { kind: 'alias', inner: shape, notes, pointer } : shape;
  };

  /** A value that only arms describe. Several of them may hold at once, and a condition may also fail. */
  private anyFormOf(possible: Part[], pointer: string): Shape {
    const arms = possible.map((part) => this.reader.gather([part]));
    if (arms.length > 1 && arms.every(isMixin)) return this.shapeOf([{ schema: OBJECT, pointer }], possible, pointer);
    const shapes = possible.map((part, index) => {
      const types = part.isCondition ? typesMeantBy(arms[index] ?? NOTHING) : [];
      if (types.includes('object')) return this.shapeOf([{ schema: OBJECT, pointer }], [part], pointer);
      return types.length === 0 || types.includes('array')
        ? this.shapeOf([part], NOTHING, pointer)
        : ofTypes(types, pointer);
    });
    return unionOf(shapes, pointer);
  }

  /** A nullable member of an `allOf` allows null only if the other members do too. */
  private allowsNull({ schema }: Part): boolean {
    this.isValid ??= createValidityTest(this.root);
    return this.isValid(null, schema);
  }

  private keyOf(parts: Part[], maybe: Part[], level: number): unknown {
    if (parts.length === 1 && maybe.length === 0 && !parts[0]?.alreadySplit && level === 0) return parts[0]?.schema;
    const name = ({ schema, alreadySplit, isCondition }: Part): string =>
      `${this.ids.get(schema) ?? this.ids.set(schema, this.ids.size).size - 1}${alreadySplit ? `(${alreadySplit})` : ''}${isCondition ? '?' : ''}`;
    return `${parts.map(name)};${maybe.map(name)};${level}`;
  }

  /** Builds each combination of parts once, or once a level where it takes part in a recursion. */
  private shared(parts: Part[], maybe: Part[], pointer: string): Shape {
    if (parts.length === 0) return { kind: 'any', pointer };
    const key = this.keyOf(parts, maybe, this.level);
    const firstKey = this.level === 0 ? key : this.keyOf(parts, maybe, 0);
    const outermost = this.built.get(firstKey);
    const known = outermost && !outermost.recurs ? outermost : this.built.get(key);
    if (known) {
      if (known.recurs) this.recursions++;
      return known.shape;
    }
    if (this.underWay.has(key)) return this.recurse(parts, maybe, pointer);
    if (this.underWay.size >= LIMITS.schemaDepth)
      return this.cutOff(
        parts,
        pointer,
        `With its references followed, the schema is over ${LIMITS.schemaDepth} levels deep.`,
      );
    const before = this.recursions;
    this.underWay.add(key);
    const shape = this.build(parts, maybe, parts[0]?.pointer ?? pointer);
    this.underWay.delete(key);
    const recurs = this.recursions > before;
    this.built.set(recurs ? key : firstKey, { shape, recurs });
    return shape;
  }

  private cutOff(parts: Part[], pointer: string, cause: string): Shape {
    this.log.add(pointer, 'unenforced', `${cause} Deeper values are sent as JSON strings.`);
    const [type, another] = allowedTypes(parts) ?? [];
    return { kind: 'any', content: type && !another ? { type } : {}, pointer };
  }

  private recurse(parts: Part[], maybe: Part[], pointer: string): Shape {
    this.recursions++;
    if (this.level + 1 >= this.depth)
      return {
        ...this.cutOff(parts, pointer, `The recursion is written out ${this.depth} deep.`),
        hint: RECURSION_HINT,
      };
    this.level++;
    const shape = this.shared(parts, maybe, pointer);
    this.level--;
    return shape;
  }

  private split(union: Union, parts: Part[], maybe: Part[], pointer: string): Shape {
    const { part, keyword, branches } = union;
    const shared = parts.map((each) => ({
      ...each,
      alreadySplit: [...(each.alreadySplit ?? []), ...(each === part ? [keyword] : [])],
    }));
    const standsAlone = !shared.some((each) => constrains(each.schema, each.alreadySplit));
    const types = shared.some((each) => constrains(each.schema, [...each.alreadySplit, 'type']))
      ? undefined
      : allowedTypes(parts);
    const addsOnlyType = (branch: Part): boolean =>
      allowedTypes(this.reader.gather([branch]))?.every((type) => types?.includes(type)) === true;
    if (keyword === 'oneOf')
      this.log.add(
        `${part.pointer}/oneOf`,
        'unenforced',
        '`oneOf` is sent as `anyOf`. That only one branch fits is checked afterwards.',
      );
    if (!standsAlone)
      this.log.add(`${part.pointer}/${keyword}`, 'none', 'The keywords beside the union move into each branch.');
    const siblings = siblingProperties(union, parts, this.reader, this.log);
    const outer = this.combinations;
    this.combinations = unionsIn(shared).length > 0 ? outer * branches.length : 1;
    const shapes = branches.map((branch, index) =>
      this.shapeOf(
        standsAlone || addsOnlyType(branch) ? [branch] : [...shared, branch],
        [...maybe, ...(siblings[index] ?? NOTHING)],
        pointer,
      ),
    );
    this.combinations = outer;
    return unionOf(shapes, pointer);
  }

  private typed(parts: Part[], maybe: Part[], pointer: string): Shape {
    const { log } = this;
    const allowed = allowedTypes(parts);
    const values = allowedValues(
      this.reader.knows('const') ? parts : parts.map(({ schema }) => ({ schema: this.reader.effective(schema) })),
    );
    if (values) return listedShape([...new Set(values)], allowed, parts, pointer, log);
    for (const part of parts)
      for (const keyword of NEWER_FORMS)
        if (part.schema[keyword] !== undefined && !this.reader.knows(keyword))
          log.add(
            `${part.pointer}/${keyword}`,
            'narrowed',
            `This draft ignores \`${keyword}\`, but the model is held to it.`,
          );
    const scope: Scope = { parts, maybe: alternatives(parts, maybe, this.reader), pointer, log, shapeOf: this.shapeOf };
    const types = allowed ?? guessTypes(parts, scope.maybe);
    if (!allowed && types.length === 0) {
      const shape: Shape = { kind: 'any', pointer };
      for (const part of parts)
        for (const keyword in part.schema)
          if (KEYWORDS.get(keyword)?.type && isConstraining(keyword)) move(shape, part, keyword, log);
      return shape;
    }
    if (!allowed)
      log.add(pointer, 'narrowed', `The type is taken to be ${types.join(' or ')}, as its keywords suggest.`);
    const shapes = types.map((type) =>
      type === 'object'
        ? objectShape(scope)
        : type === 'array'
          ? arrayShape(scope)
          : scalarShape(type, parts, pointer, log),
    );
    return shapes.length === 1 ? (shapes[0] as Shape) : unionOf(shapes, pointer);
  }

  private build(parts: Part[], maybe: Part[], pointer: string): Shape {
    const { log } = this;
    if (parts.some(forbidsAll)) return { kind: 'never', pointer };
    const unions = unionsIn(parts);
    const splitting = unions.find(
      ({ branches }) =>
        (this.combinations === 1 || this.combinations * branches.length <= MAX_COMBINATIONS) &&
        isWorthSplitting(branches, parts, this.reader),
    );
    const inner = splitting ? this.split(splitting, parts, maybe, pointer) : this.typed(parts, maybe, pointer);
    // A union of one branch is that branch, which others may share, so nothing is written onto it.
    const shape: Shape =
      splitting && (inner.kind !== 'union' || inner.pointer !== pointer) ? { kind: 'alias', inner, pointer } : inner;
    shape.notes = notesOf(
      parts.filter(({ alreadySplit }) => !alreadySplit),
      log,
    );
    if (splitting || unaliased(shape).kind === 'never') return shape;
    for (const { part, keyword } of unions) move(shape, part, keyword, log);
    for (const part of this.reader.knows('const') ? NOTHING : parts)
      if (part.schema.const !== undefined) move(shape, part, 'const', log);
    moveConstraints(shape, parts, undefined, log);
    return shape;
  }
}
