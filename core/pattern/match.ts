import { isAnchored } from './atoms.ts';
import { buildAutomaton } from './automaton.ts';
import { Backtracker } from './backtrack.ts';
import { type Pattern, parsePattern } from './parse.ts';
import { NfaSimulation } from './simulate.ts';

/** Undefined means that the answer would take too long to find. */
export type Matcher = (text: string) => boolean | undefined;

const CACHE_SIZE = 200;
const MAX_CACHED_LENGTH = 5_000;
const cache = new Map<string, Matcher | undefined>();

function createMatcher({ tree, unicode }: Pattern): Matcher {
  const automaton = buildAutomaton(tree, unicode);
  const anchored = isAnchored(tree);
  return (text) => {
    try {
      return automaton
        ? new NfaSimulation(text, unicode).search(automaton, anchored)
        : new Backtracker(text, unicode).search(tree, anchored);
    } catch {
      // Besides the budget: lookarounds nested past the call stack, or a Unicode property that this engine lacks.
      return undefined;
    }
  };
}

/** Undefined when the source is no regular expression. */
export function matcherFor(source: string): Matcher | undefined {
  if (cache.has(source)) return cache.get(source);
  const parsed = parsePattern(source);
  let matcher: Matcher | undefined;
  if ('tree' in parsed) matcher = createMatcher(parsed);
  else if (parsed.error.cause === 'depth') matcher = () => undefined;
  if (source.length > MAX_CACHED_LENGTH) return matcher;
  if (cache.size >= CACHE_SIZE) cache.delete(cache.keys().next().value as string);
  cache.set(source, matcher);
  return matcher;
}

/** `RegExp.test` in time linear in the text. Undefined when the pattern is invalid or its step budget ran out. */
export function matches(pattern: string, text: string): boolean | undefined {
  return matcherFor(pattern)?.(text);
}
