import { clone, entriesOf, equal, type Json, type JsonObject, objectFrom } from '../../../json/value.ts';
import type { CodeProblem } from '../reading.ts';
import type { Node } from '../syntax.ts';
import type { Classes } from './classes.ts';
import { extraOf, type Field, fieldsOf } from './fields.ts';
import { reportOmissions } from './omissions.ts';
import { annotate, constraintsOf } from './options.ts';
import { argumentsOf, dataOf, headOf, isV1, type Term } from './terms.ts';
import { titleOf } from './text.ts';
import { enumOf, flatten, schemaOf, type TypeContext } from './types.ts';
import { asVersion1 } from './version1.ts';

type Definition = { name: string; node: Node; schema?: JsonObject; uses: Set<Definition>; problems?: CodeProblem[] };

const pointerTo = (name: string): string => `#/$defs/${name}`;

/** A reference, or one that may be null, takes its title from what it refers to. */
function isReference(schema: JsonObject): boolean {
  const [first, second, ...rest] = (schema.anyOf ?? []) as JsonObject[];
  return Boolean(schema.$ref ?? (first?.$ref && second?.type === 'null' && rest.length === 0));
}

/** The schema of each class, built once, and the documents that they form. */
export class Definitions {
  private readonly byPosition = new Map<number, Definition>();
  private readonly byPointer = new Map<Json | undefined, Definition>();

  constructor(private readonly classes: Classes) {}

  /** The classes that this one refers to, directly or not. It is among them if it is recursive. */
  usedBy(node: Node): Definition[] {
    const used = new Set(this.built(this.entry(node)).uses);
    for (const definition of used) for (const next of this.built(definition).uses) used.add(next);
    return [...used];
  }

  /** What could not be read in this class and in those that it uses. */
  problemsOf(node: Node): CodeProblem[] {
    return [this.entry(node), ...this.usedBy(node)].flatMap(({ problems = [] }) => problems);
  }

  /** What `model_json_schema()` gives. */
  document(node: Node): JsonObject {
    const used = this.usedBy(node).sort((a, b) => (a.name < b.name ? -1 : 1));
    const root = this.entry(node);
    const $defs = objectFrom(used.map((definition) => [definition.name, this.finished(definition)]));
    if (used.includes(root)) return { $ref: pointerTo(root.name), $defs };
    return used.length > 0 ? { ...this.finished(root), $defs } : this.finished(root);
  }

  /** A field does not repeat what the class that it refers to says. */
  private finished(definition: Definition): JsonObject {
    const schema = clone(definition.schema as JsonObject);
    for (const property of Object.values(schema.properties ?? {}) as (JsonObject | null)[]) {
      this.classes.step();
      const target = this.byPointer.get(property?.$ref)?.schema;
      for (const [key, value] of property && target ? entriesOf(property) : []) {
        if (key !== '$ref' && equal(value, target?.[key])) delete property?.[key];
      }
    }
    return schema;
  }

  private entry(node: Node): Definition {
    const known = this.byPosition.get(node.from);
    if (known) return known;
    // Classes in different scopes can share a name.
    let name = this.classes.nameOf(node);
    if (this.byPointer.has(pointerTo(name))) name += `_${this.classes.source.lineOf(node)}`;
    const definition = { name, node, uses: new Set<Definition>() };
    this.byPosition.set(node.from, definition);
    this.byPointer.set(pointerTo(name), definition);
    return definition;
  }

  private built(definition: Definition): Definition {
    if (definition.schema) return definition;
    const before = this.classes.problems.length;
    definition.schema = this.build(definition);
    definition.problems = this.classes.problems.slice(before);
    return definition;
  }

  private build({ node, uses }: Definition): JsonObject {
    const { classes } = this;
    const title = classes.nameOf(node);
    const context: TypeContext = {
      classes,
      subject: title,
      refer: (target) => {
        uses.add(this.entry(target));
        return { $ref: pointerTo(this.entry(target).name) };
      },
      tagOf: (target, name) => {
        const field = fieldsOf(classes, target).find((each) => each.name === name);
        if (!field || headOf(field.type) !== 'Literal') return undefined;
        return { name: field.key, values: flatten(classes, field.type, /^Literal$/).map(dataOf) };
      },
    };
    if (node.name === 'TypeDefinition') return schemaOf(context, classes.evaluator.evaluate(node.lastChild as Node));

    reportOmissions(classes, node);
    const description = classes.docstring(classes.statements(node)[0]);
    const heading = { title, ...(description && { description }) };
    if (classes.kindOf(node) === 'enum') {
      const values = (): JsonObject => enumOf([...classes.membersOf(node).values()].map(dataOf));
      return { ...heading, ...classes.attempt(title, 'any value is allowed there', values) };
    }
    const rootBase = classes.outerBases(node).find((base) => headOf(base) === 'RootModel');
    const read = rootBase ? this.rootOf(context, node, rootBase) : this.objectOf(context, node);
    const body = classes.outerBases(node).some(isV1) ? asVersion1(classes, node, read) : read;
    const settings = [...classes.config(node)].filter(([key]) => key === 'title' || key === 'json_schema_extra');
    return annotate(classes, title, { ...heading, ...body, ...heading }, new Map(settings));
  }

  private property(context: TypeContext, { subject, type, options }: Field, title?: string): JsonObject {
    const schema = schemaOf({ ...context, subject }, type, constraintsOf(options));
    return annotate(
      this.classes,
      subject,
      title === undefined || isReference(schema) ? schema : { title, ...schema },
      options,
    );
  }

  private rootOf(context: TypeContext, node: Node, base: Term): JsonObject {
    const field = fieldsOf(this.classes, node).find(({ name }) => name === 'root');
    const [type] = argumentsOf(base);
    if (field) return this.property(context, field);
    return type ? schemaOf(context, type) : {};
  }

  private objectOf(context: TypeContext, node: Node): JsonObject {
    const fields = fieldsOf(this.classes, node);
    const required = fields.filter(({ isRequired }) => isRequired).map(({ key }) => key);
    const extra = this.classes.attempt(context.subject, 'extra is left out', () => extraOf(this.classes.config(node)));
    return {
      type: 'object',
      properties: objectFrom(fields.map((field) => [field.key, this.property(context, field, titleOf(field.key))])),
      ...(required.length > 0 && { required }),
      ...(extra !== undefined && { additionalProperties: extra }),
    };
  }
}
