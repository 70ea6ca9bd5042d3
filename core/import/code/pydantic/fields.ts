import type { Node } from '../syntax.ts';
import type { Classes } from './classes.ts';
import type { Assignment } from './names.ts';
import { constraintsOf, optionsOf } from './options.ts';
import { argumentsOf, dataOf, headOf, isNone, type Keywords, refuse, type Term, textOf } from './terms.ts';
import { ALIAS_GENERATORS } from './text.ts';
import { unwrap } from './types.ts';

export type Field = {
  name: string;
  /** Its name in JSON. */
  key: string;
  subject: string;
  type: Term;
  options: Keywords;
  isRequired: boolean;
};

const WRAPPERS = /^(?:Annotated|Required|NotRequired|ReadOnly|Final|SerializeAsAny|SkipValidation)$/;

const isSetTo = (term: Term | undefined, value: unknown): boolean => term?.kind === 'scalar' && term.value === value;

function keyOf(name: string, options: Keywords, config: Keywords): string {
  if (isSetTo(config.get('validate_by_alias'), false)) return name;
  const alias = options.get('validation_alias') ?? options.get('alias');
  if (alias) return textOf((headOf(alias) === 'AliasChoices' && argumentsOf(alias)[0]) || alias);
  const generator = config.get('alias_generator');
  if (!generator || isNone(generator)) return name;
  return (ALIAS_GENERATORS.get(headOf(generator)) ?? refuse(generator, 'the alias generator would have to be run'))(
    name,
  );
}

function fieldOf(classes: Classes, owner: Node, assignment: Assignment, config: Keywords): Field | undefined {
  const { name, node, annotation, value } = assignment;
  const subject = `${classes.nameOf(owner)}.${name}`;
  const metadata: Term[] = [];
  const wrappers: string[] = [];
  let type = unwrap(classes, classes.evaluator.evaluate(annotation as Node));
  while (WRAPPERS.test(headOf(type)) && argumentsOf(type)[0]) {
    const [inner, ...rest] = argumentsOf(type);
    wrappers.push(headOf(type));
    metadata.unshift(...rest);
    type = unwrap(classes, inner as Term);
  }
  if (headOf(type) === 'ClassVar' || (value && wrappers[0] === 'Final')) return undefined;

  const given = value && classes.evaluator.evaluate(value);
  const isField = given?.kind === 'call' && /^[fF]ield$/.test(headOf(given));
  const annotated = optionsOf(classes, subject, metadata);
  // Pydantic lets the assigned Field override the annotations of Annotated, but not its constraints.
  const options = new Map([
    ...annotated,
    ...optionsOf(classes, subject, isField ? [given] : []),
    ...constraintsOf(annotated),
  ]);
  if (given && !isField && headOf(given) !== '...') options.set('default', given);
  const docstring = isSetTo(config.get('use_attribute_docstrings'), true) && classes.docstring(node.nextSibling);
  if (docstring && !options.has('description'))
    options.set('description', { at: node, kind: 'scalar', value: docstring });

  const total = classes.header(owner).entries.get('total');
  const isOptional = wrappers.includes('NotRequired') || (isSetTo(total, false) && !wrappers.includes('Required'));
  const isRequired = !isOptional && !options.has('default') && !options.has('default_factory');
  const key = classes.attempt(subject, 'it keeps its Python name', () => keyOf(name, options, config)) ?? name;
  return { name, key, subject, type, options, isRequired };
}

/** Inherited fields first. One that is declared again keeps its place. */
export function fieldsOf(classes: Classes, node: Node): Field[] {
  const config = classes.config(node);
  const isPrivate = (name: string): boolean => name.startsWith('_') && classes.kindOf(node) !== 'typed-dict';
  const declaredIn = (owner: Node): [string, [Node, Assignment]][] =>
    classes
      .assignments(owner)
      .filter(({ name, annotation }) => annotation && name !== 'model_config' && !isPrivate(name))
      .map((assignment) => [assignment.name, [owner, assignment]]);
  // The order follows Python's, but of two bases that have a field, Pydantic takes it from the first.
  const ancestors = new Map<number, Node>();
  const visit = (owner: Node): void => {
    if (ancestors.has(owner.from)) return;
    ancestors.set(owner.from, owner);
    for (const base of classes.header(owner).items) if (base.kind === 'defined') visit(base.node);
  };
  visit(node);
  const declared = new Map([...ancestors.values(), ...classes.lineage(node)].toReversed().flatMap(declaredIn));
  return [...declared.values()].flatMap(([owner, assignment]) => fieldOf(classes, owner, assignment, config) ?? []);
}

/** `extra`, as the value of `additionalProperties`. */
export function extraOf(config: Keywords): boolean | undefined {
  const extra = config.get('extra');
  const mode =
    extra && (extra.kind === 'known' && /^(?:allow|forbid|ignore)$/.test(extra.name) ? extra.name : dataOf(extra));
  return mode === 'allow' || mode === 'forbid' ? mode === 'allow' : undefined;
}
