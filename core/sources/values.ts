import { readJson } from '../json/parse.ts';
import { childPointer } from '../json/pointer.ts';
import { entriesOf, isObject, type Json, RawJson } from '../json/value.ts';
import { LIMITS } from '../limits.ts';
import { Described } from '../schema/described.ts';
import { foldedText } from './folded.ts';
import { type Leeway, numberQuery, type Query, stringQuery } from './query.ts';

/** What all the items of a list share about one of their places. It reads the schema only when asked. */
export class Field {
  /** The folded words of its name, which a document may have beside the value. */
  readonly words: string[];
  readonly leeway: Leeway | undefined;
  private readonly members = new Map<string | undefined, Field>();
  private schema: Described | undefined;

  constructor(
    readonly key: string,
    private readonly describe: () => Described,
    readonly parent?: Field,
    title = '',
  ) {
    const words = `${key} ${title}`
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .split(/[^\p{L}]+/u)
      .map(foldedText);
    this.words = [...new Set(words)].filter((word) => /..|[^a-z]/.test(word) && !FILLERS.has(word)).slice(0, MAX_WORDS);
    this.leeway = LEEWAYS.find(([name]) => name.test(words.join(' ')))?.[1];
  }

  get described(): Described {
    this.schema ??= this.describe();
    return this.schema;
  }

  /** Without a key, the field of a list's items, which goes by the list's name. */
  member(key?: string): Field {
    let field = this.members.get(key);
    if (!field) {
      if (key === undefined) field = new Field(this.key, () => this.described.items(), this.parent);
      else {
        const { label, described } = this.described.member(key);
        field = new Field(key, () => described, this, label);
      }
      this.members.set(key, field);
    }
    return field;
  }
}

const FILLERS = new Set(['of', 'the', 'and', 'in', 'to', 'is', 'for', 'by', 'per', 'value']);
const SCALE_KEYS = ['scale', 'unit', 'units', 'magnitude', 'multiplier'];
const LEEWAYS: [name: RegExp, leeway: Leeway][] = [
  [/\b(?:discount|rebate|refund|credit|deduction|withdrawal|debit|loss|expense)/, 'sign'],
  [/\b(?:thousands?|millions?|billions?|bn|mn|mio)\b/, 'scale'],
];
const MAX_WORDS = 6;

/** A string or number of the answer. `order` is its place among them all. */
export type Leaf = { pointer: string; field: Field; query: Query; isNumber: boolean; order: number; group: Group };

/** An object or a list. A row is an object that is an item of a list. */
export type Group = {
  kind: 'root' | 'object' | 'row' | 'list';
  leaves: Leaf[];
  groups: Group[];
  /** It has a field for the scale of its numbers, which then stand without it. */
  statesScale?: boolean;
  parent?: Group;
  /** The group before it in its parent. */
  before?: Group;
};

export type Values = { leaves: Leaf[]; groups: Group[]; queries: Query[]; words: string[] };

export const rootField = (schema: Json | undefined): Field => new Field('', () => Described.of(schema));

/** A map's keys become fields too, so fields are kept for only so many answers. */
const MAX_REUSES = 1000;
const rootFields = new Map<string, Field>();
let reuses = 0;

/** The answers of a batch share a schema, whose fields are worked out once. */
export function rootFieldOfText(schema: string): Field {
  if (++reuses % MAX_REUSES === 0 || rootFields.size > LIMITS.variants) rootFields.clear();
  const field = rootFields.get(schema) ?? rootField(readJson(schema));
  rootFields.set(schema, field);
  return field;
}

/** Takes an answer apart. Equal values share a query, so that each is looked for once. */
export function valuesOf(answer: Json, answerField: Field): Values {
  const queries = new Map<string, Query>();
  const fields = new Set<Field>();
  const leaves: Leaf[] = [];
  const root: Group = { kind: 'root', leaves: [], groups: [] };
  const groups = [root];
  // A stack in place of recursion, since an answer may nest deeply.
  const pending: [Json | undefined, string, Field, Group][] = [[answer, '', answerField, root]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [value, pointer, field, parent] = next;
    fields.add(field);
    const isList = Array.isArray(value);
    if (isList || isObject(value)) {
      const kind = isList ? 'list' : pointer === '' ? 'root' : parent.kind === 'list' ? 'row' : 'object';
      const group: Group = { kind, leaves: [], groups: [], parent, before: parent.groups.at(-1) };
      group.statesScale = parent.statesScale || (!isList && SCALE_KEYS.some((key) => key in value));
      parent.groups.push(group);
      groups.push(group);
      for (const [step, child] of (isList ? [...value.entries()] : entriesOf(value)).reverse())
        pending.push([child, childPointer(pointer, step), field.member(isList ? undefined : String(step)), group]);
    } else if (typeof value === 'string' || typeof value === 'number' || value instanceof RawJson) {
      const isNumber = typeof value !== 'string';
      const written = value instanceof RawJson ? value.text : String(value);
      const leeway = field.leeway ?? (parent.statesScale ? 'scale' : undefined);
      const id = `${isNumber ? 'n' : 's'}${leeway ?? ''} ${written}`;
      const query = queries.get(id) ?? (isNumber ? numberQuery(written) : stringQuery(written));
      query.leeway = leeway;
      queries.set(id, query);
      const leaf = { pointer, field, query, isNumber, order: leaves.length, group: parent };
      leaves.push(leaf);
      parent.leaves.push(leaf);
    }
  }
  return {
    leaves,
    groups,
    queries: [...queries.values()],
    words: [...new Set([...fields].flatMap(({ words }) => words))],
  };
}
