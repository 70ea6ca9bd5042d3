import { parseJson } from '../json/parse.ts';
import { toPath, toPointer } from '../json/pointer.ts';
import { nameRange, nearestNode, type Range } from '../json/tree.ts';
import type { Draft } from './draft.ts';
import { schemasOfDraft, schemaText } from './schemas.ts';

export type Place = { schemaId?: string; range?: Range };

export function placeInSchema(draft: Draft, schemaId: string, pointer: string): Place {
  const { root } = parseJson(schemaText(draft, schemaId));
  const node = root && nearestNode(root, toPath(pointer));
  return {
    schemaId,
    range: node && nameRange(node),
  };
}

/** Where a pointer into the request of the draft that was `sent` leads in the draft as it is `now`. */
export function placeInDraft(sent: Draft, now: Draft, pointer: string): Place {
  const schema = schemasOfDraft(sent).find(({ path }) => pointer.startsWith(toPointer(path)));
  return schema ? placeInSchema(now, schema.id, pointer.slice(toPointer(schema.path).length)) : {};
}
