import { FILE_SLOT, MEDIA_TYPES } from '../api/files.ts';
import type { Draft, FileRef } from '../draft/draft.ts';
import { fillPlaceholders } from '../draft/placeholders.ts';

/** A file that the code reads from its folder. */
export type Attachment = { name: string; hash: string; mediaType?: string };

/**
 * A name may have come with a snapshot, so it must neither lead out of the folder nor end like a program. It also
 * holds nothing that a browser would change when it saves the file.
 */
function nameParts(file: FileRef | undefined): { stem: string; ending: string } {
  const name = (file?.name ?? '').trim().replace(/[/\\:*?"<>|`~%\p{C}]|^\./gu, '_');
  const own = /\.\w+$/.exec(name)?.[0] ?? '';
  if (file && MEDIA_TYPES[own.toLowerCase()]) return { stem: name.slice(0, -own.length), ending: own };
  const ending = Object.keys(MEDIA_TYPES).find((each) => MEDIA_TYPES[each] === file?.mediaType) ?? '.bin';
  return { stem: name || 'attachment', ending };
}

/** The files in a request, keyed by their placeholders in its body. Names differ even where letter case is ignored. */
export function attachmentsOf(draft: Draft, request: string): Map<string, Attachment> {
  const files = fillPlaceholders(draft).messages.flatMap((message) => message.files);
  const attachments = new Map<string, Attachment>();
  const taken = new Set<string>();
  for (const [slot, hash = ''] of request.matchAll(FILE_SLOT)) {
    if (attachments.has(slot)) continue;
    const file = files.find((each) => each.hash === hash);
    const { stem, ending } = nameParts(file);
    let name = stem + ending;
    for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${stem}-${count}${ending}`;
    taken.add(name.toLowerCase());
    attachments.set(slot, { name, hash, mediaType: file?.mediaType });
  }
  return attachments;
}
