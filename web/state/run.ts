import { create } from 'zustand';
import type { Draft } from '../../core/draft/draft.ts';
import { fitSettings } from '../../core/draft/fit.ts';
import { type Content, contentOf } from '../../core/reply/content.ts';
import type { ReceiveOptions } from '../../core/run/receive.ts';
import type { RawReply, Run } from '../../core/run/run.ts';
import { inWorker } from '../platform/workers/core.ts';
import { dismissError, notifyError } from '../ui/notices.ts';
import { forgetKeyPress, isRepeatPress } from '../ui/presses.ts';
import { treeOf } from './answer-tree.ts';
import { currentDraft, useDraft } from './draft.ts';
import { saveRun } from './history.ts';
import { perform, prepare } from './send.ts';
import { approveTurns, needsApproval } from './simulated-turns.ts';
import { chooseScenario, showResult, useView } from './view.ts';

export type Live = { startedAt: number; stop: () => void; reply?: RawReply; content?: Content };

export const useRun = create<{ run?: Run; live?: Live }>(() => ({}));

/** A long answer costs more to show, so it is shown less often. */
const refreshMs = (characters: number): number => 40 + characters / 4000;

async function send(draft: Draft, live: Live, signal: AbortSignal): Promise<Run> {
  const ready = await prepare(draft);
  const { resultTab, simulate } = useView.getState();
  showResult(resultTab === 'raw' ? 'raw' : 'result');
  chooseScenario(undefined);
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isOver = false;
  const isFitted = fitSettings(draft).fit !== undefined;
  const onProgress: ReceiveOptions['onProgress'] = (sofar, assembled) => {
    timer ??= setTimeout(async () => {
      let content = contentOf(assembled, ready.draft.output.enabled);
      if (isFitted) content = await inWorker('readSoFar', ready.draft, content).catch(() => content);
      timer = undefined;
      if (!signal.aborted && !isOver) useRun.setState({ live: { ...live, reply: { ...sofar }, content } });
    }, refreshMs(sofar.body.length));
  };
  return perform(ready, { simulate, signal, onProgress }).finally(() => {
    isOver = true;
    clearTimeout(timer);
  });
}

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

export async function startRun(asked: Draft = currentDraft()): Promise<void> {
  const draft = needsApproval(asked) ? await approveTurns(asked) : asked;
  if (!draft || useRun.getState().live) return;
  const controller = new AbortController();
  const live = { startedAt: Date.now(), stop: () => controller.abort() };
  const draftId = useDraft.getState().id;
  dismissError();
  useRun.setState({ live });
  const run = await send(draft, live, controller.signal).catch(notifyError);
  if (run) {
    // Storing a long answer, parsing it and showing it each get a task of their own, so that none holds up the page.
    await nextTask();
    void saveRun(run);
    await nextTask();
    if (run.diagnosis.output) treeOf(run.diagnosis.output.json);
    await nextTask();
  }
  if (!controller.signal.aborted) forgetKeyPress();
  useRun.setState(run && useDraft.getState().id === draftId ? { run, live: undefined } : { live: undefined });
}

export function runOrStop(draft?: Draft): void {
  if (isRepeatPress()) return;
  const { live } = useRun.getState();
  if (live) live.stop();
  else void startRun(draft);
}

export function showRun(run: Run): void {
  useRun.setState({ run });
  showResult('result');
}

export function clearRun(): void {
  useRun.getState().live?.stop();
  useRun.setState({ run: undefined });
}
