import { dirname } from 'node:path';
import type { Draft } from '../../core/draft/draft.ts';
import { schemasOfDraft, schemaText } from '../../core/draft/schemas.ts';
import { loadDraftFile } from '../../core/draft-file/load.ts';
import { describeProblem } from '../../core/draft-file/loaded.ts';
import { isDraftFileName } from '../../core/draft-file/name.ts';
import type { FoundSchema, FoundTool } from '../../core/import/found.ts';
import { parseJson } from '../../core/json/parse.ts';
import { type Path, toPath } from '../../core/json/pointer.ts';
import {
  type JsonNode,
  nameRange,
  nearestNode,
  positionFinder,
  type Range,
  rangeInString,
} from '../../core/json/tree.ts';
import type { JsonObject } from '../../core/json/value.ts';
import { diagnose } from '../../core/reply/diagnose.ts';
import type { Diagnosis } from '../../core/reply/diagnosis.ts';
import { readError } from '../../core/reply/error-body.ts';
import { againstRequest, contentIn } from '../../core/reply/explain.ts';
import type { Pasted } from '../../core/reply/pasted.ts';
import { explainInDraft } from '../../core/run/explain.ts';
import { confinedReader } from '../folder/paths.ts';
import { UsageError } from '../usage-error.ts';
import type { FilePlace } from './explain-print.ts';
import { fileProblem, pickByName, printable, readInput, recogniseFile } from './input.ts';

export type Placed = { diagnosis: Diagnosis; place?: FilePlace };

/** A request that the file holds or suggests, and where a path in it stands in the file. */
type Candidate = { request: JsonObject; model?: string; location?: string; nodeAt(path: Path): JsonNode | undefined };

/** What a file of schemas or tools leaves out, so that its absence is not taken for the error. */
const REST = { max_tokens: 1024, messages: [{ role: 'user', content: 'Hello' }] };

function ofTools(tools: FoundTool[]): Candidate {
  return {
    request: { ...REST, tools: tools.map(({ tool }) => tool) },
    nodeAt([head, index, key, ...within]) {
      const { node, nameNode } = (head === 'tools' && tools[Number(index)]) || {};
      return key === 'input_schema' && node ? nearestNode(node, within) : nameNode;
    },
  };
}

/** A schema alone stands for the one that the error or the reply is about. */
function ofSchema({ read, node, nodeAt }: FoundSchema, { body, status }: Pasted): Candidate {
  const { schema: written, sent = written } = read();
  // The API judges what an SDK helper sends, and the helper holds the reply to what was written.
  const schema = status === 200 ? written : sent;
  const at = (path: Path): JsonNode | undefined => (node ? nearestNode(node, path) : nodeAt?.(path));
  const index = /^tools\.(\d{1,3})\./.exec(readError(body).message)?.[1];
  const [call] = contentIn(body).calls;
  if (index === undefined && !call)
    return {
      request: { ...REST, output_config: { format: { type: 'json_schema', schema } } },
      nodeAt: (path) => (path[2] === 'schema' ? at(path.slice(3)) : undefined),
    };
  const before = Array.from({ length: Number(index ?? 0) }, (_, n) => ({
    name: `tool_${n}`,
    input_schema: { type: 'object' },
  }));
  return {
    request: {
      ...REST,
      tools: [...before, { name: call?.name ?? `tool ${index}`, strict: true, input_schema: schema }],
    },
    nodeAt: (path) => (path[2] === 'input_schema' ? at(path.slice(3)) : undefined),
  };
}

function inDraft(file: string, log: string, draft: Draft): ReturnType<typeof explainInDraft> & object {
  const explained = explainInDraft(log, draft);
  if (!explained || explained.blocked) throw fileProblem(file, `This draft cannot be sent. ${explained?.blocked}`);
  return explained;
}

/** The place is in the file that holds the schema. */
async function inDraftFile(file: string, text: string, log: string): Promise<Placed> {
  const loaded = await loadDraftFile(file, text, confinedReader('.', [dirname(file), '.']));
  if (!loaded.draft) throw new UsageError(loaded.problems.map(describeProblem).map(printable).join('\n'));
  const { diagnosis, pointer, place } = inDraft(file, log, loaded.draft);
  if (pointer === undefined) return { diagnosis };
  const schema = schemasOfDraft(loaded.draft).find(({ id }) => id === place?.schemaId);
  const origin = schema && loaded.schemas[schema.id];
  // A plain JSON file's text is the draft's own.
  const inText =
    schema &&
    origin?.isWritable &&
    place?.range &&
    positionFinder(schemaText(loaded.draft, schema.id))(place.range.start);
  const position = origin?.positionOf?.(toPath(pointer).slice(schema?.path.length)) ?? (inText || undefined);
  return { diagnosis, place: { file: origin?.path ?? file, pointer, ...position } };
}

/** Explains `pasted`, which was read from `log`, as the answer to what `file` holds. */
export async function explainWith(file: string, log: string, pasted: Pasted, name?: string): Promise<Placed> {
  const text = await readInput(file);
  if (isDraftFileName(file)) return inDraftFile(file, text, log);
  const placed = (diagnosis: Diagnosis, pointer?: string, range?: Range): Placed => ({
    diagnosis,
    place: pointer === undefined ? undefined : { file, pointer, ...(range && positionFinder(text)(range.start)) },
  });
  const explain = ({ nodeAt, ...sent }: Candidate): Placed => {
    const { diagnosis, pointer } = againstRequest(diagnose({ ...pasted, ...sent }));
    const node = pointer === undefined ? undefined : nodeAt(toPath(pointer));
    return placed(diagnosis, pointer, node && nameRange(node));
  };

  const found = await recogniseFile(file, text);
  if (found.kind === 'error') throw fileProblem(file, found.message, found.line);
  if (found.kind === 'tools') return explain(ofTools(found.tools));
  if (found.kind === 'request') {
    const { body, where, node } = found;
    return explain({ request: body, ...where, nodeAt: (path) => node && nearestNode(node, path) });
  }
  if (found.kind === 'snapshot') {
    const { draft } = found.snapshot;
    const { diagnosis, pointer, place } = inDraft(file, log, draft);
    const { root, error } = parseJson(text);
    const index = draft.tools.findIndex(({ id }) => id === place?.schemaId);
    const node =
      root && !error && nearestNode(root, ['draft', ...(index < 0 ? ['output'] : ['tools', index]), 'schema']);
    return placed(diagnosis, pointer, node && place?.range ? rangeInString(text, node, place.range) : undefined);
  }
  if (found.choices === 'readings') throw fileProblem(file, 'This is data, and holds no request or schema.');
  const schemas = pickByName(file, found.schemas, name);
  const isReply = pasted.status === 200;
  if (isReply && schemas.length > 1 && found.choices === 'peers')
    throw fileProblem(file, 'It has several schemas. Say with --name which one the reply answers.');
  const [likeliest, ...others] = schemas as [FoundSchema, ...FoundSchema[]];
  const [unread] = likeliest.read().unread ?? [];
  if (isReply && unread)
    throw fileProblem(file, `A reply cannot be checked against a schema that is partly read. ${unread}`);
  const first = explain(ofSchema(likeliest, pasted));
  if (first.place || first.diagnosis.kind !== 'schema-rejected') return first;
  for (const schema of others) {
    const other = explain(ofSchema(schema, pasted));
    if (other.place) return other;
  }
  return first;
}
