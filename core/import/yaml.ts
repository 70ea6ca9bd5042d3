import { parseAllDocuments, visit } from 'yaml';
import { MAX_PARSED_DEPTH } from '../json/parse.ts';
import { exceedsBytes, LIMITS, megabytes } from '../limits.ts';
import { type Failed, failed, failedAt } from './found.ts';
import { jsonNumber, readTranslated, type Values } from './json.ts';
import { withLf } from './notes.ts';

const MAX_BYTES = 8 * 2 ** 20;

/** A number as it was written, which a double might change. */
class Digits {
  constructor(readonly text: string) {}
}

function jsonOf(value: unknown, depth = 0): string {
  if (depth > MAX_PARSED_DEPTH)
    throw new Error(`It holds itself, or is nested more than ${LIMITS.schemaDepth} levels deep`);
  if (value instanceof Digits) return value.text;
  if (Array.isArray(value)) return `[${value.map((item) => jsonOf(item, depth + 1)).join(',')}]`;
  if (!(value instanceof Map)) return JSON.stringify(value ?? null);
  const members = [...value].map(([key, member]) => {
    const name = typeof key === 'string' ? key : jsonOf(key, depth + 1);
    return `${JSON.stringify(name)}:${jsonOf(member, depth + 1)}`;
  });
  return `{${members.join(',')}}`;
}

const notYaml = ({ message, ...place }: Failed): Failed => ({
  ...place,
  message: `This is not YAML that can be read. ${message}.`,
  cause: 'not-yaml',
});

export function readYaml(source: string): Values | Failed {
  const text = withLf(source);
  if (exceedsBytes(text, MAX_BYTES))
    return failed(`The YAML is larger than ${megabytes(MAX_BYTES)}, which is the limit. Convert it to JSON.`);
  let hasComments = false;
  const texts: string[] = [];
  for (const yaml of parseAllDocuments(text, { merge: true, prettyErrors: false })) {
    const [error] = [...yaml.errors, ...yaml.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
    if (error) return notYaml(failedAt(error.message, text, error.pos[0]));
    let problem: Failed | undefined;
    visit(yaml, {
      Node(_, node) {
        hasComments ||= Boolean(node.comment || node.commentBefore || yaml.commentBefore);
        if (!('source' in node && 'value' in node) || typeof node.value !== 'number') return;
        const digits = jsonNumber(node.source ?? '');
        if (digits) node.value = new Digits(digits);
        else problem ??= failedAt(`JSON has no number \`${node.source}\`.`, text, node.range?.[0] ?? 0);
      },
    });
    if (problem) return problem;
    try {
      texts.push(jsonOf(yaml.toJS({ mapAsMap: true, maxAliasCount: 2000 })));
    } catch (thrown) {
      return notYaml(failed((thrown as Error).message));
    }
  }
  const json = texts.filter((each) => each !== 'null').join('\n') || 'null';
  // An empty comment makes the JSON reader add its note about comments.
  const values = readTranslated(hasComments ? `/**/${json}` : json, 'in YAML');
  return 'kind' in values ? values : { ...values, isYaml: true };
}
