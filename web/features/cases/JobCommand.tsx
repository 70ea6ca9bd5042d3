import type { ReactElement } from 'react';
import { type Batch, variantDrafts, variantLetter } from '../../../core/cases/batch.ts';
import { changedParts } from '../../../core/cases/compared-drafts.ts';
import { jobCommand, jobRegion } from '../../../core/cases/job-command.ts';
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

/** The way from a forecast to a batch job of one variant. */
export function JobCommand({ batch: { draft, target }, variant }: { batch: Batch; variant: number }): ReactElement {
  const open = useDraft((state) => state.draft);
  const path = useFolder(({ file }) => file?.path);
  const chosen = variantDrafts(draft)[variant] ?? draft;
  const region = jobRegion(chosen.model, chosen.location);
  const file = path ?? fileStem(open.title) + DRAFT_FILE_EXTENSION;
  const model = chosen.model === open.model ? undefined : chosen.model;
  const command = (table: string): string => jobCommand({ file, table, target, model, region });
  const isVertex = target !== 'claude';
  const differs = variant > 0 && changedParts({ ...open, model: chosen.model }, chosen).length > 0;
  const preparation = [
    differs && `Put ${variantLetter(variant)}’s changes into the draft.`,
    open.variants?.length && 'Remove the variants, or they run too.',
    (open.repeats ?? 1) > 1 && 'Set “Run each case” to once.',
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
      text: 'Run the whole table. Nothing is uploaded if the estimate is over `--max-cost`, so raise that to fit.',
      command: <Command text={command('all-cases.csv')} label="Copy the batch command" />,
    },
  ].filter(({ text }) => text);
  return (
    <section aria-label="Batch job" className="border-t pt-4">
      <h2 className="font-semibold">Run {draft.variants?.length ? variantLetter(variant) : 'it'} as a batch job</h2>
      <p className="text-muted">For work that can wait up to 24 hours.</p>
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
