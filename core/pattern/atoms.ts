import type { AST } from '@eslint-community/regexpp';

export type CharacterNode = AST.Character | AST.CharacterClass | AST.CharacterSet | AST.ExpressionCharacterClass;
export type CharacterTest = (code: number) => boolean;
export type PositionTest = (text: string, at: number) => boolean;

/** Thrown when a pattern needs more states or steps than it may have. */
export const OVER_BUDGET = Symbol('over budget');

const LINE_BREAKS = new Set([10, 13, 0x2028, 0x2029]);
const characterTests = new WeakMap<CharacterNode, CharacterTest>();

/** Whether a group such as `(?i:...)` turns a flag on around a node. */
export function hasFlag(node: AST.Node, flag: 'ignoreCase' | 'multiline' | 'dotAll'): boolean {
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (outer.type !== 'Group' || !outer.modifiers) continue;
    if (outer.modifiers.add[flag]) return true;
    if (outer.modifiers.remove?.[flag]) return false;
  }
  return false;
}

function createCharacterTest(node: CharacterNode, unicode: boolean): CharacterTest {
  const ignoreCase = hasFlag(node, 'ignoreCase');
  let source = node.raw;
  if (node.type === 'Character') {
    const { value } = node;
    if (!ignoreCase) return (code) => code === value;
    const hex = value.toString(16).padStart(4, '0');
    source = unicode ? `\\u{${hex}}` : `\\u${hex}`;
  }
  // One class against one character cannot backtrack, and the engine has the Unicode tables.
  const native = new RegExp(
    source,
    `${unicode ? 'u' : ''}${ignoreCase ? 'i' : ''}${hasFlag(node, 'dotAll') ? 's' : ''}`,
  );
  const ascii: (boolean | undefined)[] = new Array(128);
  return (code) => {
    if (code >= 128) return native.test(String.fromCodePoint(code));
    ascii[code] ??= native.test(String.fromCharCode(code));
    return ascii[code];
  };
}

export function characterTest(node: CharacterNode, unicode: boolean): CharacterTest {
  const test = characterTests.get(node) ?? createCharacterTest(node, unicode);
  characterTests.set(node, test);
  return test;
}

function isWordCharacter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57) || code === 95;
}

export function boundaryTest(node: AST.BoundaryAssertion): PositionTest {
  if (node.kind === 'word') {
    return (text, at) =>
      (isWordCharacter(text.charCodeAt(at - 1)) !== isWordCharacter(text.charCodeAt(at))) !== node.negate;
  }
  const multiline = hasFlag(node, 'multiline');
  if (node.kind === 'start') return (text, at) => at === 0 || (multiline && LINE_BREAKS.has(text.charCodeAt(at - 1)));
  return (text, at) => at === text.length || (multiline && LINE_BREAKS.has(text.charCodeAt(at)));
}

/** The character that follows a position, or precedes it when reading backward; -1 at the edge of the text. */
export function characterAt(text: string, at: number, backward: boolean, unicode: boolean): number {
  if (at === (backward ? 0 : text.length)) return -1;
  if (!backward) return unicode ? (text.codePointAt(at) as number) : text.charCodeAt(at);
  const pair = unicode && at > 1 ? (text.codePointAt(at - 2) as number) : 0;
  return pair > 0xffff ? pair : text.charCodeAt(at - 1);
}

export function stepOver(code: number, at: number, backward: boolean): number {
  const width = code > 0xffff ? 2 : 1;
  return backward ? at - width : at + width;
}

/** Whether a match can only begin where the text does. */
export function isAnchored({ alternatives }: AST.Pattern): boolean {
  return alternatives.every(({ elements: [first] }) => first?.type === 'Assertion' && first.kind === 'start');
}
