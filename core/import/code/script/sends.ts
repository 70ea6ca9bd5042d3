import type { Sending } from '../../found.ts';
import { childrenOf, findAll, itemsOf, type Node } from '../syntax.ts';
import { calleeOf, chainOf, reachable } from '../zod/candidates.ts';
import { type Declaration, type Declarations, declareInPlace } from '../zod/declarations.ts';

/** A place where a program hands over a schema. */
export type Send = {
  schema: Declaration;
  /** The call or property that it stands in. */
  node: Node;
  sending?: Sending;
  /** Set where the SDK converts a Zod schema itself. */
  isConverted?: boolean;
  tool?: { name?: Declaration; key?: string; description?: Declaration; strict?: Declaration };
};

const HELPER = /^(?:(?:beta)?(?:zod|jsonSchema)OutputFormat|transformJSONSchema)$/i;
const CONVERTER = /^(?:zod)?toJSONSchema$/i;
const OTHER_LIBRARY = /^(?:zod(?:Response|Text)Format|withStructuredOutput)$/;
const SDK_CALL = /\bmessages\s*\.\s*(?:create|parse|stream|toolRunner|countTokens|batches\s*\.\s*create)$/;
const HOLDS_SCHEMAS = /^(?:tools|output_config|output_format|format|input_schema|schema|requests|params|\.\.\.)$/;
const DIRECT: Sending = { via: 'direct', by: 'the request' };

const argumentsOf = (call: Node): Node[] => itemsOf(childrenOf(call.getChild('ArgList'))).flatMap(([one]) => one ?? []);

export const keyOf = ({ source }: Declarations, property: Node | null | undefined): string =>
  property?.name === 'Property' ? source.of(childrenOf(property)[0]).replace(/^["']|["']$/g, '') : '';

/** Of a shorthand property, that is its name. */
const valueIn = (property: Node): Node => childrenOf(property).at(-1) as Node;

/** The nearest node around it that is not a cast or parentheses. */
function holderOf(node: Node): Node | null {
  let holder = node.parent;
  while (holder && /^(?:Binary|Parenthesized)Expression$/.test(holder.name)) holder = holder.parent;
  return holder;
}

function toolName(home: Declarations, call: Node | undefined, object: Node): string | undefined {
  const holder = holderOf(call ?? object);
  if (holder?.name === 'VariableDeclaration') return home.source.of(holder.getChild('VariableDefinition'));
  return keyOf(home, holder) || undefined;
}

function fromProperty(home: Declarations, node: Node): Send | undefined {
  const key = keyOf(home, node);
  const object = node.parent;
  if (!object || !/^(?:schema|input_schema|inputSchema|parameters)$/.test(key)) return undefined;
  const sibling = (name: string): Declaration | undefined => {
    const property = object.getChildren('Property').findLast((each) => keyOf(home, each) === name);
    return property && declareInPlace(home, valueIn(property));
  };
  const list = holderOf(object);
  const call = (list?.name === 'ArgList' && list.parent) || undefined;
  const callee = calleeOf(home.source, call);
  const schema = declareInPlace(home, valueIn(node));
  const isToolCall = /tool$/i.test(callee);
  if (key === 'schema' && !isToolCall) {
    const isFormat =
      /json_schema/.test(sibling('type')?.code ?? '') || /^(?:json_schema|format)$/.test(keyOf(home, list));
    return isFormat ? { schema, node, sending: DIRECT } : undefined;
  }
  const isFunction = sibling('name') && (sibling('description') || keyOf(home, list) === 'function');
  if (key === 'parameters' && !isToolCall && !isFunction) return undefined;
  const [first] = call && callee === 'registerTool' ? argumentsOf(call) : [];
  const name = first ? declareInPlace(home, first) : sibling('name');
  const tool = {
    name,
    key: toolName(home, call, object),
    description: sibling('description'),
    strict: sibling('strict'),
  };
  // These two pass the schema on as it is, unlike the helpers for output.
  if (/^beta(?:Zod)?Tool$/.test(callee))
    return { schema, node, tool, sending: { via: 'direct', by: callee }, isConverted: true };
  return { schema, node, tool, sending: key === 'input_schema' ? DIRECT : undefined };
}

/** MCP's `tool(name, description?, shape?, annotations?, callback)`. */
function fromMcpTool(home: Declarations, node: Node): Send | undefined {
  const [name, ...rest] = argumentsOf(node).slice(0, -1);
  const isText = (each: Node): boolean => {
    const value = home.find(home.source.of(each), each)?.value ?? each;
    return /String$/.test(value.name) || /String$/.test(chainOf(value).head.firstChild?.name ?? '');
  };
  const description = rest[0] && isText(rest[0]) ? rest.shift() : undefined;
  const [shape] = rest;
  if (!name || !shape || /^\{\s*(?:title|\w+Hint)\s*:\s*(?:["'`]|true|false)/.test(home.source.of(shape)))
    return undefined;
  const tool = { name: declareInPlace(home, name), description: description && declareInPlace(home, description) };
  return { schema: declareInPlace(home, shape), node, tool };
}

function fromCall(home: Declarations, node: Node): Send | undefined {
  const by = calleeOf(home.source, node);
  const [first, options] = argumentsOf(node);
  if (by === 'tool') return fromMcpTool(home, node);
  if (CONVERTER.test(by))
    return { schema: declareInPlace(home, node), node, sending: /^zod/.test(by) ? undefined : { via: 'direct', by } };
  if (!first) return undefined;
  if (OTHER_LIBRARY.test(by)) return { schema: declareInPlace(home, first), node };
  if (!HELPER.test(by)) return undefined;
  const via = /\btransform\s*:\s*false/.test(home.source.of(options)) ? 'direct' : 'helper';
  return { schema: declareInPlace(home, first), node, sending: { via, by }, isConverted: true };
}

/** Whether a node is in the code that a declaration runs, directly or through the names in it. */
export function covers(from: Declaration[]): (home: Declarations, node: Node) => boolean {
  const reached = [...reachable(from)].filter(({ code, bindings }) => code && !bindings);
  return (home, { from: start, to: end }) =>
    reached.some(
      (each) => each.home === home && (each.value ?? each.node).from <= start && end <= (each.value ?? each.node).to,
    );
}

const sendsIn = (home: Declarations): Send[] =>
  findAll(home.source.root, 'Property', 'CallExpression').flatMap(
    (node) => (node.name === 'Property' ? fromProperty(home, node) : fromCall(home, node)) ?? [],
  );

/** What later statements put into a list of tools, or into a body as its tools or its format. */
function addedTo({ home, name }: Declaration): Declaration[] {
  return findAll(home.source.root, 'CallExpression', 'AssignmentExpression').flatMap((node) => {
    const [head, ...path] = home.source.of(node.firstChild).split(/[?!]?\./);
    const isCall = node.name === 'CallExpression';
    if (head !== name || (isCall && !/^(?:push|unshift)$/.test(path.pop() ?? ''))) return [];
    if (!path.every((key) => HOLDS_SCHEMAS.test(key))) return [];
    const added = isCall ? itemsOf(childrenOf(node.getChild('ArgList'))).map((item) => item.at(-1)) : [node.lastChild];
    return added.flatMap((value) => (value ? declareInPlace(home, value) : []));
  });
}

/** What an SDK call is given as tools or as its format, with lists, spreads and names followed. */
function givenIn(declaration: Declaration, seen = new Set<Declaration>()): Declaration[] {
  const { home, value } = declaration;
  if (seen.has(declaration)) return [];
  seen.add(declaration);
  if (!value) return [declaration];
  const within = (node: Node): Declaration[] => givenIn(declareInPlace(home, node), seen);
  const { head, steps } = chainOf(value);
  if (steps.some(({ name }) => /^(?:Call|Member)/.test(name))) return [declaration];
  if (/^(?:VariableName|PropertyDefinition)$/.test(head.name)) {
    const named = home.find(home.source.of(head), head);
    if (!named?.value) return home.source.of(head) === 'undefined' ? [] : [declaration];
    if (seen.has(named)) return [];
    return [...givenIn(named, seen), ...addedTo(named).flatMap((each) => givenIn(each, seen))];
  }
  if (head.name === 'ArrayExpression') return itemsOf(childrenOf(head)).flatMap((item) => within(item.at(-1) as Node));
  if (head.name === 'ConditionalExpression')
    return childrenOf(head)
      .filter((_, index) => index === 2 || index === 4)
      .flatMap((branch) => within(branch));
  if (head.name !== 'ObjectExpression') return [declaration];
  return head.getChildren('Property').flatMap((property) => {
    const key = keyOf(home, property);
    if (HOLDS_SCHEMAS.test(key))
      return /schema$/.test(key) ? declareInPlace(home, valueIn(property)) : within(valueIn(property));
    return [];
  });
}

export type Sends = {
  sends: Send[];
  /** Arguments of SDK calls that may hold a schema, and in which none was found. */
  unknown: Declaration[];
  hasSdkCall: boolean;
  /** Set where `strict` is put on tools away from their definitions, as in `{ ...tool, strict: true }`. */
  addsStrict: boolean;
};

/** The schemas that a file sends, including those in other files that its SDK calls are given. */
export function findSends(main: Declarations): Sends {
  const { source } = main;
  const calls = findAll(source.root, 'CallExpression').filter((call) => SDK_CALL.test(source.of(call.firstChild)));
  const bodies = calls.flatMap((call) => argumentsOf(call).slice(0, 1)).map((body) => declareInPlace(main, body));
  const given = bodies.flatMap((body) => givenIn(body));
  const isGiven = covers(given);
  const homes = new Set([...reachable(given)].map(({ home }) => home).filter((home) => home !== main));
  const all = [
    ...sendsIn(main),
    ...[...homes].flatMap((home) => sendsIn(home).filter(({ schema }) => isGiven(home, schema.node))),
  ];

  // A send inside another is a step of it, or a field that happens to be called `schema` or `parameters`.
  const steps = new Set<Send>();
  const merged = all.map((outer) => {
    const isInside = covers([outer.schema]);
    const inner = all.filter((each) => each !== outer && isInside(each.schema.home, each.node));
    for (const each of inner) steps.add(each);
    const helper = inner.find(({ sending }) => sending?.via === 'helper');
    return helper ? { ...helper, tool: outer.tool } : outer;
  });
  const unknown = given.filter((each) => {
    const isInside = covers([each]);
    const isSchema = (send: Send): boolean =>
      send.schema.home === each.home && send.schema.node.from === each.node.from;
    return !all.some((send) => isSchema(send) || isInside(send.schema.home, send.node));
  });
  const addsStrict = findAll(source.root, 'Property').some(
    (node) =>
      /^strict\s*:\s*true/.test(source.of(node)) &&
      node.parent?.getChildren('Property').some((each) => each.getChild('Spread')),
  );
  return {
    sends: merged.filter((_, index) => !steps.has(all[index] as Send)),
    unknown,
    hasSdkCall: calls.length > 0,
    addsStrict,
  };
}
