import { formatNumber, pluralize } from '../wording.ts';
import type { CaseResult } from './batch.ts';

/** What a batch keeps of the search for one answer's values. Those that are plainly no quotation are not counted. */
export type CaseSources =
  | { isSearched: true; found: ReadonlyMap<string, number>; notFound: { pointer: string; field: string }[] }
  | { isSearched: false; reason?: string };

/** Undefined for a result that has no JSON, or whose turn has not come. */
export type SourcesOf = (result: CaseResult) => CaseSources | undefined;

/** The pointers of the values that the input does not confirm. Undefined where nothing can be called missing. */
export function unsourcedIn(sources: CaseSources | undefined, sourcesOff: string[] = []): string[] | undefined {
  if (!sources?.isSearched) return undefined;
  return sources.notFound.flatMap(({ pointer, field }) => (sourcesOff.includes(field) ? [] : [pointer]));
}

export type ValueCounts = { found: number; notFound: number };
/** `variants` has a gap for a variant that gave no such value. */
export type FieldSources = ValueCounts & { field: string; variants: (ValueCounts | undefined)[] };

/** The field with the largest share of values not found comes first. */
export function sourcesByField(results: CaseResult[], sourcesOf: SourcesOf): FieldSources[] {
  const fields = new Map<string, FieldSources>();
  function add(field: string, variant: number, outcome: keyof ValueCounts, count: number): void {
    const figures = fields.get(field) ?? { field, found: 0, notFound: 0, variants: [] };
    const own = figures.variants[variant] ?? { found: 0, notFound: 0 };
    figures[outcome] += count;
    own[outcome] += count;
    figures.variants[variant] = own;
    fields.set(field, figures);
  }
  for (const result of results) {
    const sources = sourcesOf(result);
    if (!sources?.isSearched) continue;
    for (const [field, count] of sources.found) add(field, result.variant, 'found', count);
    for (const { field } of sources.notFound) add(field, result.variant, 'notFound', 1);
  }
  const share = ({ found, notFound }: ValueCounts): number => notFound / (found + notFound);
  return [...fields.values()].sort((a, b) => share(b) - share(a));
}

/** Counts of the answers that hold JSON. `reason` is that of the first one that could not be searched. */
export type SearchCoverage = { answers: number; searched: number; waiting: number; reason?: string };

export function searchCoverage(results: CaseResult[], sourcesOf: SourcesOf): SearchCoverage {
  const coverage: SearchCoverage = { answers: 0, searched: 0, waiting: 0 };
  for (const result of results) {
    if (result.json === undefined) continue;
    const sources = sourcesOf(result);
    coverage.answers++;
    if (!sources) coverage.waiting++;
    else if (sources.isSearched) coverage.searched++;
    else coverage.reason ??= sources.reason;
  }
  return coverage;
}

/** How far the search falls short of all answers, if it does. */
export function searchNote({ answers, searched, waiting }: SearchCoverage): string | undefined {
  if (searched === answers) return undefined;
  const unsearched = answers - searched - waiting;
  const gaps = [
    waiting > 0 && `${formatNumber(waiting)} still to search`,
    unsearched > 0 && `${formatNumber(unsearched)} with input that could not be searched`,
  ].filter(Boolean);
  return `The search for values covers ${formatNumber(searched)} of ${pluralize(answers, 'answer')}: ${gaps.join(', ')}.`;
}
