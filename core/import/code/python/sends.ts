import { type JsonObject, objectFrom } from '../../../json/value.ts';
import type { Sending } from '../../found.ts';
import type { Classes } from '../pydantic/classes.ts';
import { argumentsOf, dataOf, headOf, isNone, keywordsOf, refuse, type Term, textOf } from '../pydantic/terms.ts';
import { childrenOf, findAll, itemsOf, type Node } from '../syntax.ts';

/** A place where the program hands over schemas: the argument `key` of the call `by`, or such a value on its own. */
export type Slot = { key: string; value: Node; by: string };

/** `term` is a class, a type from the interpreter or a dict. `tool` is the rest of the tool whose input it describes. */
export type Send = { term: Term; sending?: Sending; tool?: JsonObject };

const FORMAT = /^(?:output_format|response_format|response_model|output_type|text_format)$/;
const SDK_CALL = /^(?:create|parse|stream|count_tokens|tool_runner)$/;
/** Given a class as `output_format`, these pass its schema through `transform_schema`. */
const HELPER = /^(?:parse|stream|count_tokens|tool_runner)$/;
const DIRECT: Sending = { via: 'direct', by: 'messages.create' };

/** The slots of the main file, in the order written. `loose` ones only look like something that is sent. */
export function findSlots({ source, modules, evaluator }: Classes): { slots: Slot[]; loose: Slot[] } {
  const slots: Slot[] = [];
  const loose: Slot[] = [];
  for (const node of findAll(source.root, 'CallExpression', 'DictionaryExpression')) {
    if (modules.at(node.from).start > 0) break;
    const isCall = node.name === 'CallExpression';
    const written = isCall ? source.of(node.firstChild?.getChild('PropertyName') ?? node.firstChild) : '';
    const by = evaluator.names.find(written, node)[0]?.path?.split('.').at(-1) ?? written;
    const items = itemsOf(childrenOf(isCall ? node.getChild('ArgList') : node));
    const named = new Map(
      items.flatMap(([key, , value]) => (value ? [[source.of(key).replace(/["']/g, ''), value] as const] : [])),
    );
    const isRequest =
      named.has('messages') || (SDK_CALL.test(by) && /\bmessages\.\w+$/.test(source.of(node.firstChild)));
    for (const [key, value] of named) {
      const isSent = FORMAT.test(key)
        ? isCall || isRequest
        : isRequest && /^(?:tools|output_config|extra_body)$/.test(key);
      if (isSent) slots.push({ key, value, by });
    }
    const [first] = items[0]?.length === 1 ? items[0] : [];
    if (first && by === 'with_structured_output') slots.push({ key: 'output_type', value: first, by });
    if (by === 'transform_schema') loose.push({ key: 'schema', value: node, by });
    if (named.has('input_schema') && named.has('name')) loose.push({ key: 'tool', value: node, by });
    if (named.has('schema') && source.of(named.get('type')).includes('json_schema'))
      loose.push({ key: 'output_format', value: node, by });
  }
  return { slots, loose };
}

const isMapping = (term: Term): boolean =>
  term.kind === 'dict' || (term.kind === 'call' && /^dict$|Param$/.test(headOf(term)) && term.items.length === 0);

function entriesIn(term: Term): Map<string, Term> {
  const spread = keywordsOf(term).get('**');
  return isMapping(term) && !spread
    ? keywordsOf(term)
    : refuse(spread ?? term, 'it is known only when the program runs');
}

function schemaIn(term: Term, sending: Sending | undefined): Send {
  const [first] = argumentsOf(term);
  if (term.kind === 'call' && headOf(term) === 'transform_schema' && first)
    return schemaIn(first, { via: 'helper', by: 'transform_schema' });
  if (term.kind === 'call' && headOf(term) === 'model_json_schema') {
    if (term.items.length + term.entries.size > 0) refuse(term, 'the arguments of model_json_schema() are not read');
    return schemaIn(argumentsOf(term.of)[0] ?? term.of, sending);
  }
  if (isMapping(term)) dataOf(term);
  else if (term.kind !== 'given' && (term.kind !== 'defined' || term.node.name !== 'ClassDefinition'))
    refuse(term, 'it is not a class or a dict of this source');
  return { term, sending };
}

function formatIn(term: Term, { key, by }: Slot): Send[] {
  if (isNone(term)) return [];
  if (!isMapping(term)) {
    const isHelped = key === 'output_format' && HELPER.test(by);
    return [schemaIn(term, isHelped ? { via: 'helper', by: `messages.${by}` } : undefined)];
  }
  const entries = entriesIn(term);
  const inner = entries.get('json_schema');
  const schema = entries.get('schema') ?? (inner && entriesIn(inner).get('schema'));
  if (schema) return [schemaIn(schema, DIRECT)];
  return entries.has('properties') ? [schemaIn(term, undefined)] : [];
}

function toolIn(classes: Classes, term: Term): Send[] {
  const outer = entriesIn(term);
  const entries = outer.has('function') ? entriesIn(outer.get('function') as Term) : outer;
  const schema = entries.get('input_schema') ?? entries.get('parameters');
  // The API's own tools, such as web search, have no schema.
  if (!schema) return [];
  const name = textOf(entries.get('name') ?? term);
  const fields = [...entries].flatMap(([key, value]) => {
    if (key === 'input_schema' || key === 'parameters') return [];
    const read = () => [[key, dataOf(value)] as const];
    return key === 'strict' ? read() : (classes.attempt(name, `its ${key} is left out`, read, 'remark') ?? []);
  });
  return [{ ...schemaIn(schema, DIRECT), tool: objectFrom(fields) }];
}

/** What a slot sends if its value is `term`. Whatever cannot be read is reported. */
export function sendsOf(classes: Classes, slot: Slot, term: Term): Send[] {
  const attempt = (subject: string, read: () => Send[]): Send[] =>
    classes.attempt(subject, 'it is not checked', read) ?? [];
  const tool = (item: Term): Send[] => attempt('A tool is not read', () => toolIn(classes, item));
  if (isNone(term)) return [];
  if (slot.key === 'tool') return tool(term);
  if (slot.key === 'tools') return term.kind === 'list' ? term.items.flatMap(tool) : tool(term);
  return attempt('The output format is not read', () => {
    if (slot.key === 'schema') return [schemaIn(term, undefined)];
    if (FORMAT.test(slot.key)) return formatIn(term, slot);
    const entries = entriesIn(term);
    const config = entries.get('output_config');
    const format = config ? entriesIn(config).get('format') : (entries.get('format') ?? entries.get('output_format'));
    return format ? formatIn(format, slot) : [];
  });
}
