import { fillPlaceholders } from '../../../core/draft/placeholders.ts';
import { Run } from '../../../core/run/run.ts';
import { database, type RunSummary, write } from './database.ts';

const SEARCHED_CHARACTERS = 20_000;

export function summaryOf({ id, at, name, pinned, draft, reply, diagnosis }: Run): RunSummary {
  const { output, calls = [], text, kind, cause, title } = diagnosis;
  const prompts = fillPlaceholders(draft).messages.map((message) => message.text);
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
    cause,
    verdict: title,
    simulated: reply.simulated,
    sample: reply.sample,
    prompt: prompts.join(' ').slice(0, 200),
    searched,
  };
}

/** Reads and writes in one transaction, so that a name and a pin given together both stay. */
export const updateRun = (id: string, change: (stored: Run | undefined) => Run | undefined): Promise<void> =>
  write(['runs', 'summaries'], async (transaction) => {
    const [runs, summaries] = [transaction.objectStore('runs'), transaction.objectStore('summaries')];
    const run = change((await runs.get(id)) as Run | undefined);
    if (run) await Promise.all([runs.put(run), summaries.put(summaryOf(run))]);
  });

/** As it was stored, since a newer release may have written it. */
export type StoredRun = { run: { id: string; draft?: unknown }; summary: RunSummary };

export const removeRuns = (ids: string[]): Promise<StoredRun[]> =>
  write(['runs', 'summaries'], async (transaction) => {
    const [runs, summaries] = [transaction.objectStore('runs'), transaction.objectStore('summaries')];
    async function remove(id: string): Promise<StoredRun[]> {
      const [run, summary] = await Promise.all([
        runs.get(id),
        summaries.get(id),
        runs.delete(id),
        summaries.delete(id),
      ]);
      return run && summary ? [{ run, summary }] : [];
    }
    return (await Promise.all(ids.map(remove))).flat();
  });

export const restoreRuns = (removed: StoredRun[]): Promise<unknown> =>
  write(['runs', 'summaries'], (transaction) =>
    Promise.all(
      removed.flatMap(({ run, summary }) => [
        transaction.objectStore('runs').put(run),
        transaction.objectStore('summaries').put(summary),
      ]),
    ),
  );

/** Undefined for a run that is gone, or that a newer release wrote. */
export const loadRun = async (id: string): Promise<Run | undefined> =>
  Run.safeParse(await (await database()).get('runs', id)).data;

export const loadSummary = async (id: string): Promise<RunSummary | undefined> =>
  (await database()).get('summaries', id);

/** The latest first. */
export const listSummaries = async (): Promise<RunSummary[]> =>
  (await (await database()).getAll('summaries')).sort((a, b) => b.at - a.at);
