import { type Draft, newMessage } from '../draft/draft.ts';
import { fromExtraSchemas, schemaFieldsOnly, withExtraSchemas } from './extra-schemas.ts';
import { applyReduction, heaviestFirst, type Part, partsOf, type Reduction, weightOf } from './parts.ts';

export const MAX_PROBES = 24;

export type CulpritResult =
  | { outcome: 'found'; change: Reduction; draft: Draft; calls: number; complete: boolean }
  | { outcome: 'accepted' | 'not-found'; calls: number };

/** Resolves to whether the upstream compiled the draft's schemas, or to undefined to be asked again. It rejects to end the search. */
export type CompileProbe = (draft: Draft, attempt: number) => Promise<boolean | undefined>;

/** The same schemas in the cheapest possible request. */
function cheapestRequest(draft: Draft): Draft {
  const settings = { anthropic_version: draft.settings.anthropic_version, max_tokens: 1, stream: false };
  const extra = schemaFieldsOnly(draft);
  return { ...draft, cases: undefined, system: '', extra, messages: [newMessage('user', 'Hi')], settings };
}

class OutOfCalls {}

/** Finds a small change that brings a "too complex" request under the API's complexity limit, without knowing that limit. */
export async function findCulprit(
  draft: Draft,
  compiles: CompileProbe,
  mostCalls: number = MAX_PROBES,
): Promise<CulpritResult> {
  const view = withExtraSchemas(draft);
  const reduced = (change: Reduction): Draft => fromExtraSchemas(draft, applyReduction(view, change));
  let calls = 0;
  let best: Part[] | undefined;
  const answers = new Map<string, boolean | undefined>();
  const accepts = async (change: Reduction, reserved: number): Promise<boolean> => {
    const changed = cheapestRequest(reduced(change));
    const key = JSON.stringify([changed.output, changed.tools, changed.extra]);
    for (let attempt = 0; answers.get(key) === undefined; attempt++) {
      if (calls >= mostCalls - reserved) throw new OutOfCalls();
      calls++;
      answers.set(key, await compiles(changed, attempt));
    }
    return answers.get(key) === true;
  };
  const without = async (parts: Part[]): Promise<boolean> => {
    const accepted = await accepts({ action: 'remove', parts }, 1);
    if (accepted && (!best || weightOf(parts) <= weightOf(best))) best = parts;
    return accepted;
  };

  /** Given that removing all the candidates as well as `others` passes, the few that have to go. */
  const needed = async (others: Part[], candidates: Part[]): Promise<Part[]> => {
    const found: Part[] = [];
    for (let rest = heaviestFirst(candidates); rest.length > 0; ) {
      let [low, high] = [1, rest.length];
      while (low < high) {
        // Parts of similar weight are often all needed, and one call can show that.
        const count = found.length > 0 && high === rest.length ? high - 1 : (low + high) >> 1;
        if (await without([...others, ...found, ...rest.slice(0, count)])) high = count;
        else low = count + 1;
      }
      const needsAll = found.length > 0 && high === rest.length;
      found.push(...rest.slice(needsAll ? 0 : high - 1, high));
      rest = needsAll ? [] : rest.slice(0, high - 1);
      if (await without([...others, ...found])) break;
    }
    return found;
  };

  let complete = true;
  const outOfCalls = (thrown: unknown): false => {
    if (!(thrown instanceof OutOfCalls)) throw thrown;
    complete = false;
    return false;
  };
  try {
    if (await without([])) return { outcome: 'accepted', calls };
    const top = partsOf(view);
    let chosen = (await without(top)) ? await needed([], top) : [];
    for (const pending = [...chosen]; pending.length > 0; ) {
      const part = pending.shift() as Part;
      const others = chosen.filter((other) => other !== part);
      if (part.parts.length === 0 || !(await without([...others, ...part.parts]))) continue;
      const inner = await needed(others, part.parts);
      chosen = [...others, ...inner];
      pending.push(...inner);
    }
  } catch (thrown) {
    outOfCalls(thrown);
  }
  if (!best) return { outcome: 'not-found', calls };
  const gentler: Reduction = { action: 'tighten', parts: best };
  const isEnough = !best.every(({ isTool }) => isTool) && (await accepts(gentler, 0).catch(outOfCalls));
  const change: Reduction = isEnough ? gentler : { action: 'remove', parts: best };
  return { outcome: 'found', change, draft: reduced(change), calls, complete };
}
