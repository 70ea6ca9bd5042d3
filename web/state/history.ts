import { queryOptions, useQuery } from '@tanstack/react-query';
import { filled } from '../../core/draft/placeholders.ts';
import { Run } from '../../core/run/run.ts';
import { counted } from '../../core/wording.ts';
import { queryClient } from '../platform/config.ts';
import { database, type RunSummary, storageProblem } from '../platform/storage/database.ts';
import { notifyError } from '../ui/notices.ts';
import { recordStep } from './undo.ts';
import { freeAttachments } from './unused-files.ts';

const SEARCHED_CHARACTERS = 20_000;

export function summaryOf({ id, at, name, pinned, draft, reply, diagnosis }: Run): RunSummary {
  const { output, calls = [], text, kind, title } = diagnosis;
  const prompts = filled(draft).messages.map((message) => message.text);
  const texts = [
    draft.system,
    ...prompts,
    draft.output.enabled ? draft.output.schema : '',
    ...draft.tools.flatMap((tool) => [tool.name, tool.schema]),
    output?.json,
    text,
    ...calls.map(({ json }) => json),
  ];
  const searched = [
    name,
    draft.title,
    draft.model,
    kind,
    title,
    ...texts.map((each) => each?.slice(0, SEARCHED_CHARACTERS)),
  ]
    .join('\n')
    .toLowerCase();
  return {
    id,
    at,
    name: name || draft.title,
    pinned: pinned === true,
    model: draft.model,
    kind,
    verdict: title,
    simulated: reply.simulated,
    prompt: prompts.join(' ').slice(0, 200),
    searched,
  };
}

/** Reads and writes in one transaction, so that a name and a pin given together both stay. */
async function write(id: string, change: (stored: unknown) => Run | undefined): Promise<void> {
  const transaction = (await database()).transaction(['runs', 'summaries'], 'readwrite');
  const [runs, summaries] = [transaction.objectStore('runs'), transaction.objectStore('summaries')];
  async function update(): Promise<void> {
    const run = change(await runs.get(id));
    if (run) await Promise.all([runs.put(run), summaries.put(summaryOf(run))]);
  }
  await Promise.all([update(), transaction.done]);
  await queryClient.invalidateQueries({ queryKey: ['runs'] });
}

export async function saveRun(run: Run): Promise<void> {
  await write(run.id, () => run).catch((error: unknown) =>
    notifyError(`This run is not in the history. ${storageProblem(error)} Delete old runs to make room.`),
  );
}

export async function deleteRuns(ids: string[]): Promise<void> {
  const transaction = (await database()).transaction(['runs', 'summaries'], 'readwrite');
  const [runs, summaries] = [transaction.objectStore('runs'), transaction.objectStore('summaries')];
  async function take(id: string): Promise<Deleted[]> {
    const [run, summary] = await Promise.all([runs.get(id), summaries.get(id), runs.delete(id), summaries.delete(id)]);
    return run && summary ? [{ run, summary }] : [];
  }
  const [taken] = await Promise.all([Promise.all(ids.map(take)), transaction.done]);
  const deleted = taken.flat();
  recordStep({
    text: `Deleted ${counted(deleted.length, 'run')}.`,
    drafts: deleted.map(({ run }) => (run as Partial<Run>).draft),
    undo: () => putBack(deleted),
  });
  freeAttachments();
  await queryClient.invalidateQueries({ queryKey: ['runs'] });
}

type Deleted = { run: { id: string }; summary: RunSummary };

async function putBack(deleted: Deleted[]): Promise<undefined> {
  const transaction = (await database()).transaction(['runs', 'summaries'], 'readwrite');
  const writes = deleted.flatMap(({ run, summary }) => [
    transaction.objectStore('runs').put(run),
    transaction.objectStore('summaries').put(summary),
  ]);
  await Promise.all([...writes, transaction.done]);
  await queryClient.invalidateQueries({ queryKey: ['runs'] });
}

/** Undefined for a run that is gone, or that a newer release wrote. */
export async function loadRun(id: string): Promise<Run | undefined> {
  return Run.safeParse(await (await database()).get('runs', id)).data;
}

export async function changeRun(id: string, change: Pick<Run, 'name' | 'pinned'>): Promise<void> {
  if (!(await loadRun(id))) return;
  await write(id, (stored) => (stored ? { ...(stored as Run), ...change } : undefined)).catch((error: unknown) =>
    notifyError(`The change is not kept. ${storageProblem(error)}`),
  );
}

const summaries = async (): Promise<RunSummary[]> =>
  (await (await database()).getAll('summaries')).sort((a, b) => b.at - a.at);

/** The latest first. */
export const summariesQuery = queryOptions({ queryKey: ['runs', 'summaries'], queryFn: summaries });

/** Null for a run that is not in the history. */
export const useIsPinned = (id: string): boolean | null | undefined =>
  useQuery({
    queryKey: ['runs', 'is-pinned', id],
    queryFn: async () => (await (await database()).get('summaries', id))?.pinned ?? null,
  }).data;

/** The earliest first, as they are presented. */
export const pinnedQuery = queryOptions({
  queryKey: ['runs', 'pinned'],
  structuralSharing: false,
  async queryFn() {
    const runs = await Promise.all((await summaries()).filter(({ pinned }) => pinned).map(({ id }) => loadRun(id)));
    return runs.filter((run) => run !== undefined).reverse();
  },
});
