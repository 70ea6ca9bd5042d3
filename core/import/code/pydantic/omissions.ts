import { findAll, type Node } from '../syntax.ts';
import type { Classes } from './classes.ts';
import { assignmentOf } from './names.ts';
import { headOf, refuse } from './terms.ts';

const SCHEMA_HOOK = /^(?:__get_pydantic_\w+|model_json_schema|__pydantic_init_subclass__)$/;
const UNREAD_SETTING =
  /^(?:\*\*|(?:model|field)_title_generator|json_schema_mode_override|(?:ser|val)_json_\w+|str_m(?:in|ax)_length|schema_extra|fields)$/;

/** Names whatever else in a class and its ancestors bears on the schema or on what the class accepts. */
export function reportOmissions(classes: Classes, node: Node): void {
  for (const base of classes.unreadBases(node)) {
    const reason = headOf(base) ? `${headOf(base)} is not defined here` : 'generic models are not read';
    classes.attempt('A base class', 'what it adds is missing', () => refuse(base, reason));
  }
  for (const [key, { at }] of classes.config(node)) {
    if (UNREAD_SETTING.test(key)) classes.report(at, `The setting ${key} is not carried into the schema.`);
  }
  for (const owner of classes.lineage(node)) {
    const name = classes.nameOf(owner);
    for (const decorator of classes.decorators(owner).filter((each) => !/^(?:dataclass|final|unique)$/.test(each))) {
      classes.report(
        owner.parent as Node,
        `${name}: @${decorator} would have to be run, so what it changes is missing.`,
      );
    }
    for (const statement of classes.statements(owner)) {
      const method = statement.name === 'FunctionDefinition' ? statement : statement.getChild('FunctionDefinition');
      const assignment = assignmentOf(classes.source, statement);
      const label = `${name}.${method ? classes.nameOf(method) : assignment?.name}`;
      if (method && classes.decorators(method).some((decorator) => decorator.endsWith('validator'))) {
        classes.remark(
          statement,
          `${label} is a validator, which JSON Schema cannot express, so the model is not held to it.`,
        );
      } else if ((method && SCHEMA_HOOK.test(classes.nameOf(method))) || assignment?.name === '__pydantic_extra__') {
        classes.report(statement, `${label} changes the schema in a way that is not read.`);
      } else if (/^(?:If|For|While|Try|With|Match|Assign)Statement$/.test(statement.name) && !assignment) {
        classes.report(statement, `${name}: this statement would have to be run, so what it declares is missing.`);
      } else if (assignment && !assignment.annotation && /^Field\b/.test(classes.source.of(assignment.value))) {
        classes.report(statement, `${label} has no type, so it is not a field.`);
      }
    }
  }
}

/** The first error of each top-level statement. One inside a function leaves the classes around it whole. */
export function reportSyntaxErrors(classes: Classes): void {
  const reported = new Set<number>();
  for (const error of findAll(classes.source.root, '⚠')) {
    let statement = error;
    while (statement.parent?.parent && statement.name !== 'FunctionDefinition') statement = statement.parent;
    const isHarmless = statement.name === 'FunctionDefinition' && !/^\s*class\s/m.test(classes.source.of(statement));
    if (isHarmless || reported.has(statement.from)) continue;
    reported.add(statement.from);
    classes.report(error, 'This is not valid Python, so fields near it may be missing or wrong.');
  }
}
