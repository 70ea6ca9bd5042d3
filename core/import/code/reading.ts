import { isDeeperThan, type JsonObject } from '../../json/value.ts';
import { exceedsBytes, LIMITS, megabytes } from '../../limits.ts';
import { withLf } from '../notes.ts';

export type CodeProblem = {
  line?: number;
  message: string;
  /** Set when the library's own schema lacks it too, as with a validator, so that it does not count as unread. */
  isRemark?: boolean;
  /** The names of the schemas that it leaves incomplete. Without it, all of them. */
  affects?: string[];
};

export const noteOf = ({ line, message }: CodeProblem): string => (line ? `Line ${line}: ${message}` : message);

export type NamedSchema = { name: string; schema: JsonObject };
/** The likeliest root comes first. */
export type CodeReading<T = NamedSchema> = { schemas: T[]; problems: CodeProblem[] };

/** One line ending, no Markdown fence and no shared indentation, with every line still at its number. */
function tidy(source: string): string {
  const lines = withLf(source).split('\n');
  for (const edge of [lines.findIndex((line) => line.trim()), lines.findLastIndex((line) => line.trim())]) {
    if (lines[edge]?.trim().startsWith('```')) lines[edge] = '';
  }
  const margin = lines.find((line) => /^\s*[^\s#]/.test(line))?.match(/^[ \t]*/)?.[0] ?? '';
  return `${lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line)).join('\n')}\n`;
}

/** What both readers share: the limits, tidy text, problems in order, and no exception whatever the source. */
export async function readCode<T extends NamedSchema>(
  source: string,
  read: (text: string) => Promise<CodeReading<T>>,
): Promise<CodeReading<T>> {
  const failure = (message: string): CodeReading<T> => ({ schemas: [], problems: [{ message }] });
  if (exceedsBytes(source, LIMITS.schemaBytes))
    return failure(`The source is over the limit of ${megabytes(LIMITS.schemaBytes)}.`);
  try {
    const { schemas, problems } = await read(tidy(source));
    const tooDeep = schemas.filter(({ schema }) => isDeeperThan(schema, LIMITS.schemaDepth));
    for (const { name } of tooDeep)
      problems.push({ message: `${name} is nested over ${LIMITS.schemaDepth} levels.`, affects: [] });
    const distinct = new Map<string, CodeProblem>();
    for (const problem of problems) {
      const key = `${problem.line} ${problem.message}`;
      const { affects } = distinct.get(key) ?? { affects: [] };
      distinct.set(key, { ...problem, affects: affects && problem.affects && [...affects, ...problem.affects] });
    }
    return {
      schemas: schemas.filter((schema) => !tooDeep.includes(schema)),
      problems: [...distinct.values()].sort((a, b) => (a.line ?? Number.MAX_VALUE) - (b.line ?? Number.MAX_VALUE)),
    };
  } catch (error) {
    return failure(`The source could not be read: ${error instanceof Error ? error.message : error}`);
  }
}

/** Those that the source sends to a model, then those that no other uses, then the rest; the last written first. */
export function likeliestFirst<T>(written: T[], isSent: (item: T) => boolean, isUsed: (item: T) => boolean): T[] {
  const rank = (item: T): number => (isSent(item) ? 0 : isUsed(item) ? 2 : 1);
  return written.toReversed().sort((a, b) => rank(a) - rank(b));
}
