import { parser } from '@lezer/python';
import { Classes } from './pydantic/classes.ts';
import { Definitions } from './pydantic/definitions.ts';
import { reportSyntaxErrors } from './pydantic/omissions.ts';
import { type CodeReading, likeliestFirst, readCode } from './reading.ts';
import { findAll, type Node, Source } from './syntax.ts';

const SENDS = /^(?:output_format|response_format|response_model|output_type|text_format)$/;

/** Where the classes that are given to a model call, or asked for their schema, are defined. */
function findSent(classes: Classes): { passed: Set<number>; asked: Set<number> } {
  const { source, evaluator } = classes;
  const definedAt = (node: Node | null | undefined): number[] => {
    const term = node && evaluator.evaluate(node);
    if (term?.kind === 'defined') return [term.node.from];
    if (term && /unknown|call|subscript/.test(term.kind)) {
      classes.report(
        term.at,
        `The output format is not read: ${term.kind === 'unknown' ? term.reason : 'it is not a class of this source'}.`,
      );
    }
    return [];
  };
  const passed = findAll(source.root, 'AssignOp')
    .filter((equals) => equals.parent?.name === 'ArgList' && SENDS.test(source.of(equals.prevSibling)))
    .flatMap((equals) => definedAt(equals.nextSibling));
  const asked = findAll(source.root, 'PropertyName', 'VariableName').flatMap((name) => {
    const call = name.name === 'PropertyName' ? name.parent?.parent : name.parent;
    if (source.of(name) === 'transform_schema') return definedAt(call?.getChild('ArgList')?.getChild('VariableName'));
    return source.of(name) === 'model_json_schema' ? definedAt(name.parent?.getChild('VariableName')) : [];
  });
  return { passed: new Set(passed), asked: new Set(asked) };
}

async function read(text: string): Promise<CodeReading> {
  // The grammar still takes `print` for the keyword of Python 2.
  const source = new Source(text, parser, text.replaceAll('print', 'Print'));
  const classes = new Classes(source);
  const definitions = new Definitions(classes);
  const { passed, asked } = findSent(classes);
  const sent = passed.size > 0 ? passed : asked;
  const all = findAll(source.root, 'ClassDefinition').filter((node) => classes.nameOf(node));
  const hasFields = (node: Node): boolean => classes.assignments(node).some(({ annotation }) => annotation);
  let roots = all.filter((node) => classes.kindOf(node) === 'model' || (sent.has(node.from) && hasFields(node)));
  if (roots.length === 0) roots = all.filter((node) => !/plain|enum/.test(classes.kindOf(node)) && hasFields(node));

  const used = new Set(
    roots.flatMap((root) =>
      [...definitions.usedBy(root).map(({ node }) => node), ...classes.lineage(root)]
        .map(({ from }) => from)
        .filter((from) => from !== root.from),
    ),
  );
  const schemas = likeliestFirst(
    roots,
    ({ from }) => sent.has(from),
    ({ from }) => used.has(from),
  ).map((node) => ({
    name: classes.nameOf(node),
    schema: definitions.document(node),
  }));
  reportSyntaxErrors(classes);
  return { schemas, problems: classes.problems };
}

/** Reads the Pydantic 2 models of a Python source as `model_json_schema()` would give them, without running any of it. */
export async function readPydantic(source: string): Promise<CodeReading> {
  const { schemas, problems } = await readCode(source, read);
  if (schemas.length === 0 && problems.length === 0) problems.push({ message: 'No Pydantic model is declared here.' });
  if (problems.length > 0) {
    const command = `import json; print(json.dumps(${schemas[0]?.name ?? 'Model'}.model_json_schema()))`;
    problems.push({
      message: `For the schema exactly as Pydantic gives it, import what this prints: ${command}`,
      isRemark: true,
    });
  }
  return { schemas, problems };
}
