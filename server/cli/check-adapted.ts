import { adaptAll, type Source } from '../../core/adapt/adapt.ts';
import { AdaptError } from '../../core/adapt/changes.ts';
import { DEFAULT_MODEL } from '../../core/api/models.ts';
import { parseJson } from '../../core/json/parse.ts';
import { type Path, toPath, toPointer, valueAt } from '../../core/json/pointer.ts';
import { pretty } from '../../core/json/stringify.ts';
import { nameRange, nearestNode } from '../../core/json/tree.ts';
import { asObject, clone, type Json } from '../../core/json/value.ts';
import { type CheckInput, checkText } from '../../core/rules/check-text.ts';
import { INFERRED } from '../../core/rules/evidence.ts';
import { schemasOf } from '../../core/rules/inspect.ts';
import { requestContext } from '../../core/rules/request-context.ts';
import type { Finding } from '../../core/rules/rule.ts';

function strictSchemas(value: Json, subject: CheckInput): { sources: (Source & { path: Path })[]; model: string } {
  if (subject.kind !== 'request') {
    const source = { schema: value, use: subject.use ?? 'output', path: [] };
    return { sources: subject.strict === false ? [] : [source], model: subject.model ?? DEFAULT_MODEL };
  }
  const context = requestContext(asObject(value), subject);
  const sources = schemasOf(context)
    .filter(({ usage }) => usage.strict)
    .map(({ root, usage: { use, path } }) => ({ schema: root, use, path }));
  return { sources, model: context.modelId || DEFAULT_MODEL };
}

/** Checks what Adapt would send in place of a schema or a request. Each finding is at the nearest place in `text`. */
export function checkAdapted(text: string, subject: CheckInput): Finding[] {
  const { root, error } = parseJson(text);
  if (!root || error) return checkText(text, subject);
  const placed = (finding: Finding): Finding => ({
    ...finding,
    range: nameRange(nearestNode(root, toPath(finding.pointer))),
    fix: undefined,
  });
  const { sources, model } = strictSchemas(root.value, subject);
  const sent = { value: clone(root.value) };
  try {
    for (const [index, { schema }] of adaptAll(sources, model).entries()) {
      const path = ['value', ...(sources[index]?.path ?? [])];
      asObject(valueAt(sent, path.slice(0, -1)))[String(path.at(-1))] = schema;
    }
  } catch (refusal) {
    if (!(refusal instanceof AdaptError)) throw refusal;
    const pointer = toPointer(sources[refusal.index]?.path ?? []) + refusal.pointer;
    const message = `Adapt cannot make this acceptable. ${refusal.message}`;
    return [placed({ rule: 'unadaptable', severity: 'error', pointer, message, evidence: INFERRED })];
  }
  return checkText(pretty(sent.value), subject).map(placed);
}
