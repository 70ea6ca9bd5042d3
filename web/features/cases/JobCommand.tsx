import type { ReactElement } from 'react';
import { type Batch, variantDrafts, variantLetter } from '../../../core/cases/batch.ts';
import type { MonthlyCost } from '../../../core/cases/forecast.ts';
import { jobCommand, jobRegion, jobSelection } from '../../../core/cases/job-command.ts';
import { DRAFT_FILE_EXTENSION } from '../../../core/draft-file/name.ts';
import { useDraft } from '../../state/draft.ts';
import { useFolder } from '../../state/folder.ts';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { fileStem } from '../../ui/download.ts';
import { Prose } from '../../ui/Prose.tsx';

function Command({ text, label }: { text: string; label: string }): ReactElement {
  return (
    <div className="mt-1.5 flex items-start gap-2 rounded-md border bg-canvas py-1 pr-1 pl-2.5">
      <code className="code min-w-0 flex-1 py-1 text-ink [overflow-wrap:anywhere]">{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  );
}

type Props = { batch: Batch; variant: number; cost?: MonthlyCost };

/** The way from a forecast to a batch job of one variant. */
export function JobCommand({ batch: { draft, target }, variant, cost }: Props): ReactElement {
  const open = useDraft((state) => state.draft);
  const path = useFolder(({ file }) => file?.path);
  const chosen = variantDrafts(draft)[variant] ?? draft;
  const region = jobRegion(chosen.model, chosen.location);
  const file = path ?? fileStem(open.title) + DRAFT_FILE_EXTENSION;
  const { flags, lacksChanges } = jobSelection(open, chosen);
  const command = (table: string, output?: string): string =>
    jobCommand({ file, table, target, flags, region, output });
  const isVertex = target !== 'claude';
  const preparation = [
    lacksChanges &&
      `The draft has changed since this batch. To run what was measured, make it match ${draft.variants?.length ? variantLetter(variant) : 'the batch'} again.`,
    !path && 'Choose “Save as files” in the drafts menu.',
    isVertex &&
      !region &&
      'No region is known to run this model’s jobs where your data is, so look one up for `REGION`.',
  ].filter(Boolean);
  const steps = [
    { text: preparation.join(' ') },
    {
      text: isVertex
        ? 'Try a table of two rows, since it is unknown whether Vertex’s batch service takes structured outputs.'
        : 'Try a table of two rows.',
      command: <Command text={command('two-rows.csv')} label="Copy the trial command" />,
    },
    {
      text: 'Run the whole table. Nothing is uploaded if the estimate is over the spending limit: add `--max-cost DOLLARS` to raise it.',
      command: <Command text={command('all-cases.csv', 'results.jsonl')} label="Copy the batch command" />,
    },
  ].filter(({ text }) => text);
  return (
    <section aria-label="Batch job" className="border-t pt-4">
      <h2 className="font-semibold">Run {draft.variants?.length ? variantLetter(variant) : 'it'} as a batch job</h2>
      <p className="text-muted">
        For work that can wait up to 24 hours.
        {cost?.job !== undefined && cost.best < cost.job && ' At this volume, online calls with caching cost less.'}
      </p>
      <ol className="mt-3 list-decimal space-y-3 pl-5 marker:text-muted">
        {steps.map(({ text, command }) => (
          <li key={text}>
            <Prose>{text}</Prose>
            {command}
          </li>
        ))}
      </ol>
    </section>
  );
}
