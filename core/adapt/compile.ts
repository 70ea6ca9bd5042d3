import { asArray, type Json, type JsonObject, type JsonType, setOwn } from '../json/value.ts';
import { withConstraints, withNote } from '../schema/description.ts';
import { closedObject, jsonText, plainName, SLOTS_HINT, WRAPPER_KEY } from '../schema/rewrites.ts';
import { TOOL_PROPERTY_KEY } from '../schema/subset.ts';
import { listedValues } from '../schema/types.ts';
import { inOrder } from './budget.ts';
import { AdaptError, type ChangeLog } from './changes.ts';
import type { FieldPlan, Signature } from './plan.ts';
import { allowsNull, childrenOf, isNull, isPlainScalar, type Shape, type ShapeOf, unaliased } from './shape.ts';
import { anyOf, type Compiled, nullableList, slots, wrapped } from './unions.ts';

/** Lists and entries add levels, so a deep shape becomes a definition before the schema outgrows the limit. */
const MAX_INLINE_DEPTH = 20;

const HINTS = {
  optional: withConstraints('Optional: [] leaves it out.', { maxItems: 1 }),
  nullable: withConstraints('[] means null.', { maxItems: 1 }),
  slots: SLOTS_HINT,
};

const PINNED_FOR = { order: 'so that the model writes it before it decides', budget: 'to stay within the limits' };

const isShapeless = (shape: Shape): boolean => shape.kind === 'any' && !shape.content && !shape.moved;

/** Writes a shape's notes onto its schema. Samples that no longer have the form on the wire are only described. */
function annotate(compiled: Compiled, { notes, moved, hint }: Shape): Compiled {
  if (!notes && !moved && !hint) return compiled;
  const schema = { ...compiled.schema };
  const { description, default: preset, examples, title, ...content } = notes ?? {};
  const isPlain = !compiled.plan && schema.type !== 'object' && !schema.$ref;
  const told: JsonObject = { ...moved };
  if (title !== undefined) schema.title = title;
  if (preset !== undefined) (compiled.plan || schema.$ref ? told : schema).default = preset;
  if (examples !== undefined) (isPlain && !schema.anyOf ? schema : told).examples = examples;
  if (isPlain && schema.type === 'string') Object.assign(schema, content);
  let text = [description, schema.description].filter((part) => part !== undefined).join('\n');
  if (hint) text = withNote(text, hint);
  if (Object.keys(told).length > 0) text = withConstraints(text, told);
  if (text) schema.description = text;
  return { ...compiled, schema };
}

class Compiler {
  readonly definitions: JsonObject = {};
  private readonly done = new Map<Shape, Compiled>();
  private readonly parents = new Map<Shape, number>();
  private readonly nameCounts = new Map<string, number>();
  private depth = 0;

  constructor(
    root: Shape,
    private readonly log: ChangeLog,
  ) {
    for (const shape of inOrder([root]))
      for (const child of childrenOf(shape)) this.parents.set(child, (this.parents.get(child) ?? 0) + 1);
  }

  /** The shape where it is used: written out, or referred to if it is shared, named or deep. */
  private use(shape: Shape): Compiled {
    let compiled = this.done.get(shape);
    if (compiled) return compiled;
    const isDefinition =
      !isPlainScalar(shape) &&
      (shape.name !== undefined || (this.parents.get(shape) ?? 0) > 1 || this.depth >= MAX_INLINE_DEPTH);
    const outer = this.depth;
    this.depth = isDefinition ? 0 : outer + 1;
    compiled = this.write(shape);
    this.depth = outer;
    if (isDefinition) {
      const base = plainName(shape.name ?? shape.pointer.slice(shape.pointer.lastIndexOf('/') + 1), () => false);
      const count = (this.nameCounts.get(base) ?? 0) + 1;
      this.nameCounts.set(base, count);
      const name = plainName(count > 1 ? `${base.slice(0, 50)}_${count}` : base, (candidate) =>
        Object.hasOwn(this.definitions, candidate),
      );
      setOwn(this.definitions, name, compiled.schema);
      compiled = { ...compiled, schema: { $ref: `#/$defs/${name}` } };
    }
    this.done.set(shape, compiled);
    return compiled;
  }

  /** A root is written out rather than referred to, and a tool's keeps to the names that its parameters may have. */
  write(shape: Shape, root?: { isTool: boolean }): Compiled {
    return annotate(this.form(shape, root), shape);
  }

  private form(shape: Shape, root: { isTool: boolean } | undefined): Compiled {
    switch (shape.kind) {
      case 'never':
        throw new AdaptError(
          'No value can fit this schema, because its keywords contradict each other.',
          shape.pointer,
        );
      case 'any':
        if (!shape.content)
          this.log.add(shape.pointer, 'unenforced', 'Any value has no shape, so it is sent as a JSON string.');
        return { schema: jsonText(undefined, shape.content), plan: { op: 'text' }, signature: { type: 'string' } };
      case 'scalar': {
        const { type = 'any' } = shape.keywords;
        return {
          schema: shape.keywords,
          signature: { type: type === 'integer' ? 'number' : (type as JsonType) },
          values: listedValues(shape.keywords),
        };
      }
      case 'array': {
        // The API takes `items: {}`, so there any value can stay as it is.
        const items = isShapeless(shape.items) && !shape.items.notes ? undefined : this.use(shape.items);
        const schema = { type: 'array', items: items?.schema ?? {}, ...(shape.nonEmpty && { minItems: 1 }) };
        return { schema, plan: items?.plan && { op: 'array', items: items.plan }, signature: { type: 'array' } };
      }
      case 'object':
        return this.object(shape, root?.isTool === true);
      case 'union':
        return this.union(shape);
      case 'alias':
        return root ? this.write(shape.inner, root) : this.use(shape.inner);
      case 'converted': {
        const inner = this.write(shape.inner, root);
        return { ...inner, plan: { ...shape.conversion, inner: inner.plan } };
      }
    }
  }

  private object({ fields }: ShapeOf<'object'>, isToolRoot: boolean): Compiled {
    const properties: [string, Json][] = [];
    const present: string[] = [];
    const plans: FieldPlan[] = [];
    const tags: Signature['tags'] = [];
    const taken = isToolRoot ? new Set(fields.map(({ name }) => name)) : undefined;
    for (const { name, shape, required, boxed, pinned } of fields) {
      const { schema, plan, values } = this.use(shape);
      const key = taken && !TOOL_PROPERTY_KEY.test(name) ? plainName(name, (candidate) => taken.has(candidate)) : name;
      taken?.add(key);
      if (key !== name)
        this.log.add(
          shape.pointer,
          'reshaped',
          `A tool’s parameter cannot be called \`${name}\`, so it is sent as \`${key}\`.`,
        );
      if (boxed)
        this.log.add(
          shape.pointer,
          'unenforced',
          `To stay within the limits, the optional \`${name}\` is sent as a list of zero or one items.`,
        );
      const nullIfAbsent = (pinned && !allowsNull(shape)) || undefined;
      if (pinned)
        this.log.add(
          shape.pointer,
          nullIfAbsent ? 'reshaped' : 'narrowed',
          `\`${name}\` is sent as required, ${PINNED_FOR[pinned]}.${nullIfAbsent ? ' Null leaves it out.' : ''}`,
        );
      if (plan || boxed || nullIfAbsent || key !== name) plans.push({ name, key, boxed, nullIfAbsent, inner: plan });
      if (required && values) tags.push([key, values]);
      const named =
        key === name ? schema : { ...schema, description: withNote(schema.description, `Stands for “${name}”.`) };
      const sent = nullIfAbsent ? { anyOf: [named, { type: 'null' }] } : named;
      properties.push([key, boxed ? { type: 'array', description: HINTS.optional, items: sent } : sent]);
      if (required || boxed || pinned) present.push(key);
    }
    return {
      schema: closedObject(properties, present),
      plan: plans.length > 0 ? { op: 'object', fields: plans } : undefined,
      signature: { type: 'object', required: present, allowed: properties.map(([key]) => key), tags },
    };
  }

  private union({ branches, boxed, pointer }: ShapeOf<'union'>): Compiled {
    if (!boxed) {
      const onWrap = (): void =>
        this.log.add(pointer, 'reshaped', 'Branches that could be confused are each wrapped under a key of their own.');
      return anyOf(
        branches.map((branch) => this.use(branch)),
        onWrap,
      );
    }
    const solid = branches.filter((branch) => !isNull(branch));
    const [only] = solid;
    const compiled =
      only && solid.length === 1 ? nullableList(this.use(only)) : slots(branches.map((branch) => this.use(branch)));
    const isNullable = compiled.plan?.op === 'nullable';
    this.log.add(
      pointer,
      'unenforced',
      `To stay within the limits, ${isNullable ? 'null is sent as an empty list' : 'the union is sent as a list for each branch, of which one must be filled'}.`,
    );
    compiled.schema.description = isNullable ? HINTS.nullable : HINTS.slots;
    return compiled;
  }
}

function isSentAsObject(shape: Shape): boolean {
  const real = unaliased(shape);
  return real.kind === 'converted' ? isSentAsObject(real.inner) : real.kind === 'object';
}

export function compile(root: Shape, use: 'output' | 'tool', log: ChangeLog): Compiled {
  const compiler = new Compiler(root, log);
  let compiled = compiler.write(root, { isTool: use === 'tool' && isSentAsObject(root) });
  const hasDefinitions = Object.keys(compiler.definitions).length > 0;
  if (
    use === 'tool' ? compiled.schema.type !== 'object' : hasDefinitions && asArray(compiled.schema.anyOf).length > 0
  ) {
    log.add('', 'reshaped', `The API doesn’t accept this root type, so the value is sent under \`${WRAPPER_KEY}\`.`);
    compiled = wrapped(WRAPPER_KEY, compiled);
  }
  return hasDefinitions ? { ...compiled, schema: { ...compiled.schema, $defs: compiler.definitions } } : compiled;
}
