import { type Json, objectFrom } from '../../../json/value.ts';
import type { Node } from '../syntax.ts';

export type Keywords = Map<string, Term>;

/** What a Python expression stands for. `at` is the node to blame for it. */
export type Term = { at: Node } & (
  | { kind: 'scalar'; value: Json }
  /** A name from Python or a known library, without its module. */
  | { kind: 'known'; name: string; isV1?: boolean }
  /** One of the user's own modules, spelled as the import at `origin` spells it. */
  | { kind: 'module'; path: string; origin: Node }
  /** A type whose schema the user's interpreter gave. */
  | { kind: 'given'; name: string; schema: Json }
  /** A class or `type` statement of this source. */
  | { kind: 'defined'; node: Node }
  | { kind: 'list'; items: Term[] }
  | { kind: 'dict'; entries: Keywords }
  | { kind: 'subscript'; of: Term; items: Term[] }
  | { kind: 'call'; of: Term; items: Term[]; entries: Keywords }
  /** Harmless until its value is needed. */
  | { kind: 'unknown'; reason: string }
);

export class Unreadable extends Error {
  constructor(
    readonly at: Node,
    reason: string,
  ) {
    super(reason);
  }
}

export function refuse(term: Term, reason: string): never {
  throw new Unreadable(term.at, term.kind === 'unknown' ? term.reason : reason);
}

/** `list` for `list`, `list[int]` and `list()`; empty for anything of the source's own. */
export function headOf(term: Term | undefined): string {
  if (term?.kind === 'subscript' || term?.kind === 'call') return headOf(term.of);
  return term?.kind === 'known' ? term.name : '';
}

/** Whether it is, or calls, something from Pydantic 1. */
export const isV1 = (term: Term): boolean =>
  'of' in term ? isV1(term.of) : term.kind === 'known' && term.isV1 === true;

export const argumentsOf = (term: Term | undefined): Term[] => (term && 'items' in term ? term.items : []);
export const keywordsOf = (term: Term | undefined): Keywords => (term && 'entries' in term ? term.entries : new Map());
export const isNone = (term: Term | undefined): boolean => term?.kind === 'scalar' && term.value === null;

const MAX_VALUES = 100_000;

/** The JSON that Pydantic would write for a constant. */
export function dataOf(root: Term): Json {
  let count = 0;
  const convert = (term: Term): Json => {
    if (++count > MAX_VALUES) refuse(root, 'this value is too large');
    if (term.kind === 'scalar') return term.value;
    if (term.kind === 'list') return term.items.map(convert);
    const call = term.kind === 'call' ? headOf(term) : '';
    const given = argumentsOf(term).map(convert);
    if (term.kind === 'dict' || (call === 'dict' && given.length === 0)) {
      return objectFrom([...keywordsOf(term)].map(([key, value]) => [key, convert(value)]));
    }
    const [first] = given;
    if (keywordsOf(term).size === 0) {
      if (/^(?:list|tuple|set|frozenset)$/.test(call) && Array.isArray(first ?? [])) return first ?? [];
      if (call === 'Decimal' && Number.isInteger(first)) return String(first);
      if (/^(?:Decimal|UUID|compile)$/.test(call) && given.length === 1 && typeof first === 'string') return first;
      if (call === 'date' && given.length === 3) {
        return given.map((part, index) => String(part).padStart(index ? 2 : 4, '0')).join('-');
      }
    }
    return refuse(term, 'this value is known only when the program runs');
  };
  return convert(root);
}

export function textOf(term: Term): string {
  const value = dataOf(term);
  return typeof value === 'string' ? value : refuse(term, 'a string is needed here');
}
