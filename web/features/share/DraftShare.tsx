import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useMemo, useState } from 'react';
import type { Batch } from '../../../core/cases/batch.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { schemasOfDraft } from '../../../core/draft/schemas.ts';
import type { Run } from '../../../core/run/run.ts';
import { buildSnapshot, INCLUDED_BY_DEFAULT, partsPresent } from '../../../core/snapshot/build.ts';
import { outdatedParts } from '../../../core/snapshot/outdated.ts';
import { standInsAdded } from '../../../core/snapshot/redact.ts';
import { projectNames } from '../../../core/snapshot/secrets.ts';
import { PARTS, type SnapshotPart } from '../../../core/snapshot/snapshot.ts';
import { pluralize } from '../../../core/wording.ts';
import { useConfig } from '../../platform/config.ts';
import { readFile } from '../../platform/storage/files.ts';
import { loadRun } from '../../platform/storage/runs.ts';
import { currentDraft } from '../../state/draft.ts';
import { pinnedQuery } from '../../state/history.ts';
import { useRun } from '../../state/run.ts';
import { Toggle } from '../../ui/controls.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Callout } from '../../ui/Tone.tsx';
import { Contents } from './Contents.tsx';
import { ShareOptions } from './ShareOptions.tsx';
import { useSnapshot } from './useSnapshot.ts';

const NAMES: Record<SnapshotPart, string> = {
  prompts: 'Prompts',
  replies: 'Replies',
  attachments: 'Attachments',
  cases: 'Case table',
};

const listed = (parts: string[]): string => new Intl.ListFormat('en').format(parts);

/** The displayed run goes under the draft's present title, since the reader sees the run's. */
const retitled = (run: Run, { title }: Draft): Run => ({ ...run, draft: { ...run.draft, title } });

/** Shares the draft with the parts that the user ticks. */
export function DraftShare({ shownBatch }: { shownBatch: Batch | undefined }): ReactElement {
  const [{ draft, shown }] = useState(() => ({ draft: currentDraft(), shown: useRun.getState().run }));
  const [included, setIncluded] = useState(INCLUDED_BY_DEFAULT);
  const outdated = useMemo(() => (shown ? outdatedParts(shown.draft, draft) : []), [shown, draft]);
  const [withShown, setWithShown] = useState(outdated.length === 0);
  const [withPinned, setWithPinned] = useState(false);
  const [withBatch, setWithBatch] = useState(false);
  const project = useConfig()?.project;
  const pinned = (useQuery(pinnedQuery).data ?? []).filter(({ id }) => id !== shown?.id);
  const runs = [...(withShown && shown ? [shown] : []), ...(withPinned ? pinned : [])];
  const batch = (withBatch && shownBatch) || undefined;
  const outdatedInBatch = useMemo(() => (batch ? outdatedParts(batch.draft, draft) : []), [batch, draft]);
  const present = partsPresent({ draft, runs, batch });
  const { snapshot, text, version, problem } = useSnapshot(
    [included, runs.map(({ id }) => id), batch?.id, project],
    // A run may have been named in the history since it was made.
    async () =>
      buildSnapshot(
        {
          draft,
          runs: await Promise.all(
            runs.map(async (run) => {
              const stored = (await loadRun(run.id).catch(() => run)) ?? run;
              return run === shown ? retitled(stored, draft) : stored;
            }),
          ),
          batch,
          project,
          readFile,
        },
        included,
      ),
  );
  const standIns = useMemo(() => (snapshot ? standInsAdded(draft, snapshot.draft) : []), [draft, snapshot]);
  return (
    <>
      <fieldset className="space-y-1">
        <legend className="caption">Include</legend>
        <div className="-mx-1 flex flex-wrap gap-x-3">
          <Toggle checked disabled onChange={() => {}}>
            {pluralize(schemasOfDraft(draft).length, 'schema')} and the settings
          </Toggle>
          {shown && (
            <Toggle checked={withShown} onChange={setWithShown}>
              {outdated.length > 0 ? 'The earlier run' : 'This run'}
            </Toggle>
          )}
          {pinned.length > 0 && (
            <Toggle checked={withPinned} onChange={setWithPinned}>
              {pluralize(pinned.length, 'pinned run')}
            </Toggle>
          )}
          {shownBatch && (
            <Toggle
              checked={withBatch && included.cases}
              onChange={(checked) => {
                setWithBatch(checked);
                if (checked) setIncluded({ ...included, cases: true });
              }}
            >
              Results of the cases of “{shownBatch.draft.title}”
            </Toggle>
          )}
          {PARTS.filter((part) => present[part]).map((part) => (
            <Toggle
              key={part}
              checked={included[part]}
              onChange={(checked) => setIncluded({ ...included, [part]: checked })}
            >
              {NAMES[part]}
            </Toggle>
          ))}
        </div>
        <Contents text={text}>
          {present.cases &&
            !included.cases &&
            included.prompts &&
            ' Without the case table, prompts show their placeholders.'}
          {included.replies &&
            runs.length > 0 &&
            PARTS.some((part) => present[part] && !included[part]) &&
            ' A reply may repeat what the model read.'}
          {withPinned && ' Each pinned run brings its own prompt and schema.'}
          {batch &&
            included.cases &&
            !included.replies &&
            ' Without the replies, the results still say which values were as expected.'}
          {batch && included.cases && ' The results open on their report, with your note if you wrote one.'}
        </Contents>
      </fieldset>
      {present.attachments && (
        <Callout tone={included.attachments ? 'warning' : 'hint'}>
          <p>
            {included.attachments
              ? 'The reader gets each attachment whole, every page of it, and sees where the values stand in it. Nothing is taken out of the files themselves, not even keys.'
              : 'Without the attachments, the reader sees no page or quotation of them. Tick them to show where the values came from.'}
          </p>
        </Callout>
      )}
      {outdated.length > 0 && (
        <Callout tone={withShown ? 'warning' : 'hint'}>
          <p>
            The run on show was made with an earlier {listed(outdated)},{' '}
            {withShown ? 'which the reader gets with it.' : 'so it is left out. Run again to share an answer.'}
          </p>
        </Callout>
      )}
      {outdatedInBatch.length > 0 && included.cases && (
        <Callout tone="warning">
          <p>The cases were run with an earlier {listed(outdatedInBatch)}, which the reader gets with their results.</p>
        </Callout>
      )}
      {shownBatch && runs.length === 0 && !(batch && included.cases) && (
        <Callout tone="hint">
          <p>It holds no answers yet. Tick the results of the cases to show them.</p>
        </Callout>
      )}
      {standIns.length > 0 && (
        <Callout tone="warning">
          <p>
            <Prose>{`Your draft holds a key or your project’s id. The reader sees ${standIns.map((word) => `\`${word}\``).join(' or ')} in its place.`}</Prose>
          </p>
        </Callout>
      )}
      {problem && <Callout tone="error" text={problem} />}
      <div className="min-h-72">
        {snapshot && !problem && (
          <ShareOptions snapshot={snapshot} version={version} projects={projectNames(runs, project)} />
        )}
      </div>
    </>
  );
}
