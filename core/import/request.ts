import { BETA_HEADER, betasIn, isBeta, isObsoleteBeta } from '../api/betas.ts';
import { isModelId } from '../api/endpoint.ts';
import { mediaTypeOfBase64 } from '../api/files.ts';
import {
  type Draft,
  type FileRef,
  type Message,
  newDraft,
  newId,
  newMessage,
  Settings,
  type Tool,
} from '../draft/draft.ts';
import { pretty, stringify } from '../json/stringify.ts';
import {
  asArray,
  asObject,
  asString,
  entriesOf,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  objectFrom,
  pick,
} from '../json/value.ts';
import { type CallOptions, isCustomTool } from '../rules/request-context.ts';
import { attachmentIn } from './attachments.ts';
import { noteOn, withLf } from './notes.ts';

/** `files` holds each attachment as base64, by its hash. */
export type ImportedRequest = { draft: Draft; files: Record<string, string>; notes: string[] };

/** Normalises the line ends of a prompt, and notes when that changed it. */
type Tidy = (text: string) => string;

const without = (object: JsonObject, ...keys: string[]): JsonObject => pick(object, (key) => !keys.includes(key));
const fieldsText = (fields: JsonObject): string => (keysOf(fields).length > 0 ? pretty(fields) : '');

function plainText(block: Json | undefined): string | undefined {
  const { type, text, ...more } = asObject(block);
  return type === 'text' && text !== '' && keysOf(more).length === 0 ? asString(text) : undefined;
}

const fitsToolEditor = (tool: Json): tool is JsonObject =>
  isObject(tool) && isCustomTool(tool) && typeof tool.name === 'string' && tool.input_schema !== undefined;

/** A tool in Claude's form. A field of the wrong kind stays among its extra request parameters, for the checker to name. */
export function toolFrom(tool: JsonObject, tidy: Tidy = withLf): Tool {
  const { name, description, strict, input_schema } = tool;
  const taken = ['name', 'input_schema'];
  if (typeof description === 'string') taken.push('description');
  if (typeof strict === 'boolean') taken.push('strict');
  return {
    id: newId(),
    name: asString(name) ?? '',
    description: tidy(asString(description) ?? ''),
    strict: strict === true,
    schema: `${pretty(input_schema)}\n`,
    extra: fieldsText(without(tool, ...taken)) || undefined,
  };
}

function fitsMessageEditor(message: Json): boolean {
  const { role, content, ...more } = asObject(message);
  const isContent = typeof content === 'string' || (asArray(content).length > 0 && asArray(content).every(isObject));
  return (role === 'user' || role === 'assistant') && isContent && keysOf(more).length === 0;
}

/** A draft keeps an attachment's bytes apart, where the checker cannot see that they are of another type. */
function withRealType(file: FileRef, content: string, notes: Set<string>): FileRef {
  const mediaType = mediaTypeOfBase64(content) ?? file.mediaType;
  if (mediaType === file.mediaType) return file;
  notes.add(`An attachment declared as \`${file.mediaType}\` is now \`${mediaType}\`, as its bytes show.`);
  return { ...file, mediaType, name: file.name.replace(/[^.]*$/, mediaType.replace(/.*\//, '')) };
}

/** A message sends its blocks, then its files, then its text, so they are taken off the end in that order. */
async function messageFrom(
  { role, content }: JsonObject,
  files: ImportedRequest['files'],
  tidy: Tidy,
  notes: Set<string>,
): Promise<Message> {
  const blocks = [...asArray(content)];
  const last = plainText(blocks.at(-1));
  if (last !== undefined) blocks.pop();
  const message = newMessage(role as Message['role'], tidy(asString(content) ?? last ?? ''));
  while (blocks.length > 0) {
    const attached = await attachmentIn(blocks.at(-1) ?? null, Object.keys(files).length + 1);
    if (!attached) break;
    blocks.pop();
    message.files.unshift(withRealType(attached.file, attached.content, notes));
    files[attached.file.hash] = attached.content;
  }
  return blocks.length > 0 ? { ...message, blocks: stringify(blocks) } : message;
}

/** Takes the output schema and the effort out of `output_config`, and gives what is left of it. */
function takeOutput(config: JsonObject, draft: Draft): JsonObject {
  let rest = config;
  if (typeof config.effort === 'string' && config.effort !== '') {
    draft.settings.output_config = { effort: config.effort };
    rest = without(rest, 'effort');
  }
  const format = asObject(config.format);
  if (format.type !== 'json_schema' || format.schema === undefined) return rest;
  draft.output = { enabled: true, schema: `${pretty(format.schema)}\n` };
  const more = without(format, 'type', 'schema');
  return keysOf(more).length > 0 ? { ...rest, format: more } : without(rest, 'format');
}

/** An SDK's option and Vertex's field. One that holds anything but names stays in the body, for the checker. */
const betaKeysOf = (body: JsonObject): string[] =>
  ['betas', 'anthropic_beta'].filter((key) => [body[key]].flat().every((name) => typeof name === 'string'));

function takeBetas(body: JsonObject, header: string[], notes: Set<string>): string[] | undefined {
  const keys = betaKeysOf(body);
  const all = betasIn([...header, ...keys.flatMap((key) => betasIn(body[key]))]);
  const names = all.filter(isBeta);
  const kept = names.filter((name) => !isObsoleteBeta(name));
  const said = [
    ...noteOn(`Now sent as the \`${BETA_HEADER}\` header, as the SDKs do`, kept.length > 0 ? keys : []),
    ...noteOn(
      'Not imported, as structured outputs need no beta and Vertex has refused it',
      names.filter(isObsoleteBeta),
    ),
    ...noteOn(
      'Not imported, as it is not the name of a beta',
      all.filter((name) => !isBeta(name)),
    ),
  ];
  for (const note of said) notes.add(note);
  return kept.length > 0 ? kept : undefined;
}

/**
 * The draft that sends an equivalent body. What has no control of its own goes to the extra request parameters, mistakes
 * included. `where` overrides the body's own model, and `fallback` serves where nothing names one.
 */
export async function draftFromBody(
  body: JsonObject,
  where: CallOptions = {},
  fallback: CallOptions = {},
): Promise<ImportedRequest> {
  const draft = newDraft({ title: 'Imported request' });
  draft.output.enabled = false;
  draft.settings.stream = false;
  const files: ImportedRequest['files'] = {};
  const notes = new Set<string>();
  const tidy: Tidy = (text) => {
    if (withLf(text) !== text) notes.add('Prompts now have LF line ends and no byte order mark.');
    return withLf(text);
  };

  const betas = takeBetas(body, where.betas ?? [], notes);
  if (betas) draft.betas = betas;

  const extra: [string, Json][] = [];
  for (const [key, value] of entriesOf(without(body, 'model', ...betaKeysOf(body)))) {
    const list = asArray(value);
    const system = asString(value) ?? (list.length === 1 ? plainText(list[0]) : undefined);
    if (key === 'system' && system !== undefined) draft.system = tidy(system);
    else if (key === 'messages' && Array.isArray(value) && list.every(fitsMessageEditor)) {
      draft.messages = [];
      for (const message of list) draft.messages.push(await messageFrom(asObject(message), files, tidy, notes));
    } else if (key === 'tools' && list.some(fitsToolEditor)) {
      draft.tools = list.filter(fitsToolEditor).map((tool) => toolFrom(tool, tidy));
      const others = list.filter((tool): boolean => !fitsToolEditor(tool));
      if (others.length > 0) extra.push([key, others]);
      if (!list.slice(0, draft.tools.length).every(fitsToolEditor))
        notes.add('Tools without an input schema now come after those that have one.');
    } else if (key === 'output_config' && keysOf(asObject(value)).length > 0) {
      const rest = takeOutput(asObject(value), draft);
      if (keysOf(rest).length > 0) extra.push([key, rest]);
    } else if (isSetting(key, value, body)) Object.assign(draft.settings, { [key]: value });
    else extra.push([key, value]);
  }
  draft.extra = fieldsText(objectFrom(extra));

  // The Claude API writes a date after a hyphen, and Vertex after an at sign.
  const own = asString(body.model)?.replace(/-(\d{8})$/, '@$1');
  const named = where.model ?? (own !== undefined && isModelId(own) ? own : undefined);
  draft.model = named ?? fallback.model ?? draft.model;
  draft.location = where.location ?? fallback.location ?? draft.location;
  if (body.model !== undefined && own !== draft.model)
    notes.add(`The model is \`${draft.model}\`, in place of the body’s ${stringify(body.model)}.`);
  else if (named === undefined) notes.add(`The request names no model, so it gets \`${draft.model}\`.`);
  if (body.max_tokens === undefined) notes.add(`\`max_tokens\` was missing, and is now ${draft.settings.max_tokens}.`);
  if (body.model === undefined && body.anthropic_version === undefined)
    notes.add(`\`anthropic_version\` was missing, and is now \`${draft.settings.anthropic_version}\`.`);
  if (body.messages === undefined) notes.add('`messages` was missing, and is now one empty message.');
  const kept = extra.map(([key]) => key);
  return { draft, files, notes: [...notes, ...noteOn('Kept as written, in the extra request parameters', kept)] };
}

function isSetting(key: string, value: Json, body: JsonObject): boolean {
  // A draft without tools leaves out its tool choice.
  if (key === 'output_config' || (key === 'tool_choice' && body.tools === undefined)) return false;
  return Object.hasOwn(Settings.shape, key) && Settings.shape[key as keyof Settings].safeParse(value).success;
}
