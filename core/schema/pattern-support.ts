import type { AST } from '@eslint-community/regexpp';
import type { Range } from '../json/tree.ts';
import { parsePattern } from '../pattern/parse.ts';

export type PatternProblem = Range & {
  /** What the API rejects, as the subject of a sentence. */
  what: string;
  certain: boolean;
  api?: string;
};

const UNSUPPORTED = 'Unsupported regex feature in pattern field: ';
const RANGE_REFUSED = `${UNSUPPORTED}Cannot apply a range quantifier to this regex.`;
const TOO_COMPLEX = `${UNSUPPORTED}pattern is too complex for structured output: reduce the {n,m} upper bound, narrow the character class range, or avoid nesting quantified groups`;
const STRAY_QUESTION_MARK = "Invalid regex in pattern field: Quantifier '?' without preceding element";
const BOUND_SEEN_TO_PASS = 500;
const BOUND_SEEN_TO_FAIL = 2000;

function childrenOf(node: AST.Node): readonly AST.Node[] {
  if ('alternatives' in node) return node.alternatives;
  if ('elements' in node) return node.elements;
  return node.type === 'Quantifier' ? [node.element] : [];
}

const holds = (node: AST.Node, test: (node: AST.Node) => boolean): boolean =>
  test(node) || childrenOf(node).some((child) => holds(child, test));

const matchesAlmostAnything = (node: AST.Node): boolean =>
  (node.type === 'CharacterSet' && node.kind === 'any') ||
  ('negate' in node && node.negate && node.type !== 'Assertion');

function rangeProblem(node: AST.Quantifier): PatternProblem | undefined {
  const place = { start: node.element.end, end: node.end };
  if (!node.raw.startsWith('{', node.element.raw.length)) return undefined;
  if (holds(node.element, matchesAlmostAnything)) {
    return {
      ...place,
      what: 'A counted repeat of `.`, a negated class or a group that holds one',
      certain: true,
      api: RANGE_REFUSED,
    };
  }
  const bound = Number.isFinite(node.max) ? node.max : node.min;
  if (bound > BOUND_SEEN_TO_PASS) {
    return {
      ...place,
      what: `A repeat count as large as ${bound}`,
      certain: bound >= BOUND_SEEN_TO_FAIL,
      api: TOO_COMPLEX,
    };
  }
  const nests = holds(node.element, (inner) => inner.type === 'Quantifier' && inner.max === Number.POSITIVE_INFINITY);
  return nests
    ? { ...place, what: 'A counted repeat of a group that repeats without limit', certain: false, api: TOO_COMPLEX }
    : undefined;
}

function problemOf(node: AST.Node): PatternProblem | undefined {
  const refused = (what: string, api?: string): PatternProblem => ({
    start: node.start,
    end: node.end,
    what,
    certain: true,
    api,
  });
  switch (node.type) {
    case 'Backreference':
      return refused('A backreference');
    case 'Assertion':
      if (node.kind === 'word') return refused('A word boundary');
      return node.kind === 'lookahead' || node.kind === 'lookbehind'
        ? refused(`A ${node.kind}`, STRAY_QUESTION_MARK)
        : undefined;
    case 'CapturingGroup':
      return node.name ? { ...refused('A named group'), end: node.start + node.raw.indexOf('>') + 1 } : undefined;
    case 'CharacterSet':
      return node.kind === 'property' ? { ...refused('A Unicode property class'), certain: false } : undefined;
    case 'Quantifier':
      return rangeProblem(node);
    default:
      return undefined;
  }
}

function findProblems(pattern: string): PatternProblem[] {
  const parsed = parsePattern(pattern);
  if ('error' in parsed) {
    const start = Math.max(Math.min(parsed.error.index, pattern.length) - 1, 0);
    const what = `A pattern that is not a regular expression (${parsed.error.message.replace(/^.*: /s, '').toLowerCase()})`;
    // Inline flags such as `(?i)` are no JavaScript, yet nothing shows what the API makes of them.
    return [{ start, end: start + 1, what, certain: !/^\(\?[a-z]+\)/.test(pattern) }];
  }
  const problems: PatternProblem[] = [];
  const visit = (node: AST.Node): void => {
    const problem = problemOf(node);
    if (problem) problems.push(problem);
    if (!problem?.certain || node.type !== 'Assertion') childrenOf(node).forEach(visit);
  };
  visit(parsed.tree);
  return problems;
}

const known = new Map<string, PatternProblem[]>();
const MAX_KNOWN = 2000;

/** The parts of a pattern that the API rejects, or may. Remembered, as most patterns outlive a keystroke. */
export function patternProblems(pattern: string): PatternProblem[] {
  let problems = known.get(pattern);
  if (!problems) {
    if (known.size >= MAX_KNOWN) known.clear();
    problems = findProblems(pattern);
    known.set(pattern, problems);
  }
  return problems;
}
