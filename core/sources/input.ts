import { fileBlock } from '../api/files.ts';
import { bodyOf } from '../draft/body.ts';
import type { Draft, FileRef } from '../draft/draft.ts';
import { fillPlaceholders } from '../draft/placeholders.ts';
import { asArray, asObject, asString, type Json } from '../json/value.ts';

type Role = 'system' | 'user' | 'tool';

/** A piece of what the model read. An `opaque` one is an image or a PDF that was written into the request as JSON. */
export type InputPart =
  { kind: 'text'; role: Role; text: string } | { kind: 'file'; file: FileRef } | { kind: 'opaque' };

/** In the order of the request, with placeholders filled. The model's own turns are no source. */
export function inputParts(draft: Draft): InputPart[] {
  const attached = fillPlaceholders(draft).messages.flatMap(({ files }) => files);
  const files = new Map(attached.map((file) => [asObject(fileBlock(file).source).data, file]));

  function partsOf(content: Json | undefined, role: Role): InputPart[] {
    if (typeof content === 'string') return content.trim() ? [{ kind: 'text', role, text: content }] : [];
    return asArray(content)
      .map(asObject)
      .flatMap((block): InputPart[] => {
        if (block.type === 'tool_result') return partsOf(block.content, 'tool');
        if (block.type !== 'image' && block.type !== 'document') return partsOf(block.text ?? block.content, role);
        const source = asObject(block.source);
        if (source.type === 'text' || source.type === 'content') return partsOf(source.data ?? source.content, role);
        const file = files.get(asString(source.data));
        return [file ? { kind: 'file', file } : { kind: 'opaque' }];
      });
  }

  const { system, messages } = bodyOf(draft, 'vertex', () => null);
  const turns = asArray(messages)
    .map(asObject)
    .filter(({ role }) => role !== 'assistant');
  return [
    ...partsOf(system, 'system'),
    ...turns.flatMap(({ role, content }) => partsOf(content, role === 'system' ? 'system' : 'user')),
  ];
}
