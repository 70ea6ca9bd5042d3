import type { Classes } from '../pydantic/classes.ts';
import { scopeOf } from '../pydantic/names.ts';
import { findAll, type Node } from '../syntax.ts';

const TOOL_DECORATOR = /^(?:beta_(?:async_)?tool|function_tool|tool(?:_plain)?)$/;

const inMainFile = ({ source, modules }: Classes, ...names: string[]): Node[] =>
  findAll(source.root, ...names).filter(({ from }) => modules.at(from).start === 0);

function isInFunction(node: Node): boolean {
  const outer = scopeOf(node)?.parent;
  return outer ? outer.name === 'FunctionDefinition' || isInFunction(outer) : false;
}

/** The classes to offer as schemas. An interpreter finds them itself, but cannot see those inside functions. */
export function findModels(classes: Classes, isInterpreted: boolean): Node[] {
  const all = inMainFile(classes, 'ClassDefinition').filter((node) => classes.nameOf(node));
  const models = all.filter((node) => classes.kindOf(node) === 'model');
  if (isInterpreted) return models.filter(isInFunction);
  const hasFields = (node: Node): boolean => classes.assignments(node).some(({ annotation }) => annotation);
  const others = all.filter((node) => /typed-dict|dataclass|foreign/.test(classes.kindOf(node)) && hasFields(node));
  if (models.length > 0) return models;
  const usesPydantic = /\bpydantic\b/.test(classes.modules.at(0).text);
  const chosen = others.filter((node) => usesPydantic || classes.kindOf(node) === 'foreign');
  if (chosen.length === 0 && !/\.messages\./.test(classes.source.text))
    for (const node of others)
      classes.report(node, `${classes.nameOf(node)} is not a Pydantic model, so it is not read.`);
  if (all.length > 0 || !classes.modules.at(0).path.endsWith('__init__.py')) return chosen;
  // A package offers the models that it exports.
  return inMainFile(classes, 'ImportStatement')
    .flatMap((statement) => statement.getChildren('VariableName'))
    .filter((name) => !name.nextSibling || /^[,)]$|Comment/.test(name.nextSibling.name))
    .map((name) => classes.evaluator.evaluate(name))
    .flatMap((term) => (term.kind === 'defined' && classes.kindOf(term.node) === 'model' ? term.node : []));
}

/** Names the schemas that only running the program would give. */
export function reportUnreadForms(classes: Classes, isInterpreted: boolean): void {
  for (const node of inMainFile(classes, 'FunctionDefinition'))
    if (classes.decorators(node).some((name) => TOOL_DECORATOR.test(name)))
      classes.report(
        node,
        `${classes.nameOf(node)} is a function tool, and function tools are not read. Import its input schema as JSON.`,
      );
  for (const call of inMainFile(classes, 'CallExpression'))
    if (/\bcreate_model$/.test(classes.source.of(call.firstChild)) && (!isInterpreted || isInFunction(call)))
      classes.report(call, 'The model that create_model makes is known only when the program runs, so it is not read.');
}
