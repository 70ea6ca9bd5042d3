import type { Draft } from '../draft/draft.ts';
import { pluralize } from '../wording.ts';
import { isScored, type JudgedCase, type JudgedVariant, type Judgement } from './gate.ts';
import { caseNamer, exactPercent, reasonsOf, variantTitle } from './gate-wording.ts';

type Problem = { tag: 'failure' | 'error' | 'skipped'; message: string; details?: string[] };
type TestCase = { name(): string; ms?: number; problem?: Problem; note?: string };
/** Tests are made as they are read, as a batch job may have 500,000. */
type Suite = { name: string; tests(): Iterable<TestCase> };

const PIECE_CHARACTERS = 1 << 16;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\n': '&#10;' };

/** XML has no way to hold most control characters or half a surrogate pair, so those are spelled out. */
const escaped = (text: string): string =>
  text.replace(
    /[&<>"\p{Cc}\p{Cs}\ufffe\uffff]/gu,
    (character) => ENTITIES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const attributes = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(String(value))}"`)
    .join('');

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

function totals(name: string, suites: Suite[]): string {
  const counts = { tests: 0, failure: 0, error: 0, skipped: 0, ms: 0 };
  for (const suite of suites)
    for (const { problem, ms = 0 } of suite.tests()) {
      counts.tests++;
      counts.ms += ms;
      if (problem) counts[problem.tag]++;
    }
  const { tests, failure: failures, error: errors, skipped, ms } = counts;
  return attributes({ name, tests, failures, errors, skipped, time: seconds(ms) });
}

function testXml({ name, ms = 0, problem, note }: TestCase, classname: string): string[] {
  const start = `    <testcase${attributes({ name: name(), classname, time: seconds(ms) })}`;
  if (!problem && !note) return [`${start}/>`];
  const { tag = 'system-out', message, details = [note ?? ''] } = problem ?? {};
  const body = details.map(escaped).join('\n');
  return [`${start}>`, `      <${tag}${message ? attributes({ message }) : ''}>${body}</${tag}>`, '    </testcase>'];
}

function* reportXml(name: string, suites: Suite[]): Generator<string> {
  let piece = `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites${totals(name, suites)}>\n`;
  for (const suite of suites) {
    piece += `  <testsuite${totals(suite.name, [suite])}>\n`;
    for (const test of suite.tests()) {
      piece += `${testXml(test, suite.name).join('\n')}\n`;
      if (piece.length < PIECE_CHARACTERS) continue;
      yield piece;
      piece = '';
    }
    piece += '  </testsuite>\n';
  }
  yield `${piece}</testsuites>\n`;
}

/** A wrong case that the gate allows is neither a pass nor a failure, so it counts as skipped. */
function problemOf({ lines, verdict, isComplete, isBroken, failsRun }: JudgedCase): Problem | undefined {
  const details = [...new Set(lines.flatMap(reasonsOf))];
  const [first = ''] = details;
  if (failsRun) return { tag: 'failure', message: isBroken ? `Was right in the baseline: ${first}` : first, details };
  if (!isComplete) {
    const open = lines.find((line) => !isScored(line));
    const message = open?.verdict === 'no-answer' ? `No answer: ${open.result.title}` : open ? 'Not scored' : 'Not run';
    return { tag: 'error', message, details };
  }
  if (verdict !== 'wrong') return undefined;
  return { tag: 'skipped', message: `Wrong, but does not fail the run: ${first}`, details };
}

function floorTest({ accuracy: { cases }, isBelowFloor }: JudgedVariant, minCorrect: number): TestCase {
  const message = `${cases.count} of ${pluralize(cases.of, 'case')} correct`;
  return {
    name: () => `At least ${exactPercent(minCorrect)} correct`,
    problem: isBelowFloor ? { tag: 'failure', message } : undefined,
  };
}

/** A suite for each variant and a test for each case. It has a failure or an error exactly when the run fails. */
export function junitPieces(name: string, draft: Draft, { gate, variants }: Judgement): Iterable<string> {
  const nameOf = caseNamer(draft);
  const suites = variants.map((judged) => {
    function* tests(): Generator<TestCase> {
      for (const each of judged.cases)
        yield {
          name: () => nameOf(each.row),
          ms: each.lines.reduce((sum, { result }) => sum + result.ms, 0),
          problem: problemOf(each),
          note: each.verdict === 'unchecked' ? 'Valid, with no expected value or check.' : undefined,
        };
      if (gate.minCorrect !== undefined) yield floorTest(judged, gate.minCorrect);
    }
    const label = judged.lines.some(({ result }) => result.simulated) ? ', simulated' : '';
    return { name: `${name}: ${variantTitle(draft, judged.variant)}${label}`, tests };
  });
  return reportXml(name, suites);
}

/** The report of a run that has no results to give. */
export function junitError(name: string, message: string): string {
  const test: TestCase = { name: () => 'formwork run', problem: { tag: 'error', message } };
  return [...reportXml(name, [{ name, tests: () => [test] }])].join('');
}
