import type { AST } from '@eslint-community/regexpp';
import { type CharacterNode, characterTest } from '../../../../core/pattern/atoms.ts';
import type { Pattern } from '../../../../core/pattern/parse.ts';
import { MAX_CHARACTERS, SampleTooLarge } from './limits.ts';
import type { Random } from './random.ts';

type Node = AST.Pattern | AST.Alternative | AST.Element;

/** Ranges of code points to draw from, the most readable first. */
const ALPHABETS = [
  [97, 122],
  [48, 57],
  [65, 90],
  [32, 126],
  [0xa1, 0x6ff],
  [0x3041, 0x4eff],
  [0, 31],
] as const;

const shortestLengths = new WeakMap<Node, number>();
const candidateLists = new WeakMap<CharacterNode, number[][]>();

function measure(node: Node): number {
  if (node.type === 'Assertion' || node.type === 'Backreference') return 0;
  if (node.type === 'Alternative') return node.elements.reduce((sum, element) => sum + shortest(element), 0);
  if (node.type === 'Quantifier') return node.min && node.min * shortest(node.element);
  return 'alternatives' in node ? Math.min(...node.alternatives.map(shortest)) : 1;
}

function shortest(node: Node): number {
  const length = shortestLengths.get(node) ?? measure(node);
  shortestLengths.set(node, length);
  return length;
}

/** What a class accepts of each alphabet, as far as needed to find something; else its own first members. */
function candidates(node: CharacterNode, unicode: boolean): number[][] {
  const known = candidateLists.get(node);
  if (known) return known;
  const test = characterTest(node, unicode);
  const found: number[][] = [];
  for (const [low, high] of ALPHABETS) {
    if (found.length > 0 && (low < 32 || low > 126)) break;
    const codes = Array.from({ length: high - low + 1 }, (_, offset) => low + offset).filter(test);
    if (codes.length > 0) found.push(codes);
  }
  const members = node.type === 'CharacterClass' ? node.elements : [];
  const own = members.flatMap((member) =>
    'min' in member ? member.min.value : member.type === 'Character' ? member.value : [],
  );
  found.push(...(found.length > 0 ? [] : [[...own, 63].slice(0, 1)]));
  candidateLists.set(node, found);
  return found;
}

type Aim = {
  maxLength: number;
  /** How many turns a repeat takes beyond its least. */
  extraTurns: number;
  /** Draw on every kind of character, as rules for passwords demand. */
  mixed: boolean;
};

/** A text built along the pattern's tree. Assertions are passed over, so the caller must test it. */
export function textFromPattern({ tree, unicode }: Pattern, aim: Aim, random: Random): string {
  let spare = aim.maxLength - shortest(tree);
  let steps = 4 * MAX_CHARACTERS;
  if (shortest(tree) > MAX_CHARACTERS) throw new SampleTooLarge();
  const captures = new Map<unknown, string>();

  function repeat({ element, min, max }: AST.Quantifier): string {
    const cost = shortest(element);
    let text = '';
    for (let turn = 0; turn < (cost > 0 ? min : Math.min(min, 100)); turn++) text += write(element);
    const turns = Math.min(max - min, random.between(aim.extraTurns >> 1, aim.extraTurns));
    for (let turn = 0; turn < turns && spare >= Math.max(cost, 1); turn++) {
      spare -= cost;
      const more = write(element);
      if (!more) break;
      text += more;
    }
    return text;
  }

  function write(node: Node): string {
    if (--steps < 0) throw new SampleTooLarge();
    if (node.type === 'Assertion') return '';
    if (node.type === 'Backreference') return captures.get(node.resolved) ?? '';
    if (node.type === 'Character') return String.fromCodePoint(node.value);
    if (node.type === 'Alternative') return node.elements.map(write).join('');
    if (node.type === 'Quantifier') return repeat(node);
    if (!('alternatives' in node)) {
      const lists = candidates(node, unicode);
      return String.fromCodePoint(random.pick(aim.mixed ? random.pick(lists) : (lists[0] as number[])));
    }
    const fitting = node.alternatives.filter((option) => shortest(option) - shortest(node) <= Math.max(spare, 0));
    const chosen = random.pick(fitting.length > 0 ? fitting : node.alternatives);
    spare -= shortest(chosen) - shortest(node);
    const text = write(chosen);
    captures.set(node, text);
    return text;
  }

  return write(tree);
}
