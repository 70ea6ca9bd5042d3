import type { Draft } from '../draft/draft.ts';
import { type Place, placeInDraft } from '../draft/place.ts';
import { prepareRequest } from '../draft/prepare.ts';
import { diagnoseAlone } from '../reply/diagnose.ts';
import { againstRequest, type Explanation } from '../reply/explain.ts';
import { readPasted } from '../reply/pasted.ts';
import { readReply } from './read.ts';

/** `blocked` says why the draft could not be compared with it. */
export type DraftExplanation = Explanation & { status: number; place?: Place; blocked?: string };

/** Explains a pasted error or reply, as the answer to `draft` if there is one. */
export function explainInDraft(text: string, draft?: Draft): DraftExplanation | undefined {
  const pasted = readPasted(text);
  if (!pasted) return undefined;
  const { status } = pasted;
  const prepared = draft && prepareRequest(draft, 'vertex');
  if (!draft || !prepared || prepared.blocked)
    return { status, diagnosis: diagnoseAlone(pasted), blocked: prepared?.blocked?.reason };
  const { diagnosis, pointer } = againstRequest(
    readReply({ draft, request: prepared.request }, { ...pasted, simulated: false }),
  );
  return { status, diagnosis, pointer, place: pointer ? placeInDraft(draft, draft, pointer) : undefined };
}
