import { BETA_HEADER, betasIn } from '../api/betas.ts';
import { readJson } from '../json/parse.ts';
import { applyPatch, type Patch } from '../json/patch.ts';
import { type Path, valueAt } from '../json/pointer.ts';
import { pretty, stringify } from '../json/stringify.ts';
import { asObject, type Json, type JsonObject } from '../json/value.ts';
import { type Draft, Settings } from './draft.ts';

/** Whether a path belongs to the settings. A new value goes to the extra request parameters if they already hold its parent. */
function isSetting({ settings }: Draft, extra: JsonObject, path: Path): boolean {
  const [head = '', key] = path;
  if (!Object.hasOwn(Settings.shape, head) || key === 'format' || valueAt(extra, path) !== undefined) return false;
  return extra[head] === undefined || valueAt(settings, path) !== undefined;
}

/** Changes one path in the JSON text of some fields. No fields are written as empty text. */
export function patchedFields(fields: string, path: Path, value: Json | undefined): string {
  const text = pretty(applyPatch(asObject(readJson(fields)), [{ path, value }]));
  return text === '{}' ? '' : text;
}

/** Applies a change that was worked out for the request body to the part of the draft that it came from. */
export function patchDraft(original: Draft, patch: Patch): Draft {
  const draft = structuredClone(original);
  const edit = (path: Path, value: Json | undefined): void => void applyPatch(draft as JsonObject, [{ path, value }]);
  for (const { path, value } of patch) {
    const [head = '', index, ...rest] = path;
    const extra = asObject(readJson(draft.extra));
    const message = head === 'messages' && !extra.messages ? draft.messages[Number(index)] : undefined;
    const tool = head === 'tools' ? draft.tools[Number(index)] : undefined;
    if (head === BETA_HEADER) {
      const betas = betasIn(value);
      draft.betas = betas.length > 0 ? betas : undefined;
    } else if (message && rest[0] === 'content' && message.blocks) {
      message.blocks = stringify(applyPatch(readJson(message.blocks) ?? [], [{ path: rest.slice(1), value }]));
    } else if (message || (tool && (rest[0] === 'name' || rest[0] === 'strict'))) {
      edit(path, value);
    } else if (tool && rest.length > 0) {
      tool.extra = patchedFields(tool.extra ?? '', rest, value) || undefined;
    } else if (head === 'output_config' && index === 'format' && rest.length === 0) {
      draft.output = { enabled: true, schema: pretty(asObject(value).schema) };
    } else if (isSetting(draft, extra, path)) {
      edit(['settings', ...path], value);
    } else {
      const within = head === 'tools' ? [head, Number(index) - draft.tools.length, ...rest] : path;
      draft.extra = patchedFields(draft.extra, within, value);
    }
  }
  return draft;
}
