import { type Draft, newDraft } from '../../../core/draft/draft.ts';
import { OUTPUT_ID, withSchema } from '../../../core/draft/schemas.ts';
import { withUnread } from '../../../core/draft/unread.ts';
import { EXAMPLES } from '../../../core/examples/gallery.ts';
import { withTools } from '../../../core/import/merge-tools.ts';
import type { Imported } from '../../../core/import/read.ts';
import { readJson } from '../../../core/json/parse.ts';
import { asObject } from '../../../core/json/value.ts';
import { pluralize } from '../../../core/wording.ts';
import { storeContent } from '../../platform/storage/files.ts';
import { inWorker } from '../../platform/workers/core.ts';
import { currentDraft, editWithUndo, useDraft } from '../../state/draft.ts';
import { openDraft } from '../../state/saved-drafts.ts';
import { currentTarget, goTo, reveal, selectResultTab, useView } from '../../state/view.ts';
import { openSnapshot } from '../share/open.ts';

export type Recognised = Extract<Imported, { form: string }>;

/** Whether the text has a schema, or a part of the chosen one, that was not read. */
export const isPartlyRead = (found: Recognised): boolean =>
  Boolean(found.skipped?.length || (found.kind === 'schemas' && found.unread.length));

/** What an import would do. `draft` is the result, and `schemaIds` are the schemas that came in. */
export type Plan = {
  found: Recognised;
  action: string;
  draft: Draft;
  schemaIds: string[];
  /** The errors in those schemas, without and with Adapt. */
  errors: number;
  adaptedErrors: number;
};

/** By draft, the title that its last import gave it. */
const importedTitles = new Map<string, string>();

/** A title that an example or an earlier import gave is replaced. One that the user typed stays. */
function titleFor({ title, output }: Draft, incoming: string | undefined): Partial<Draft> {
  const given = [
    '',
    newDraft().title,
    asObject(readJson(output.schema)).title,
    importedTitles.get(useDraft.getState().id),
    ...EXAMPLES.map((example) => example.title),
  ];
  return incoming && given.includes(title) ? { title: incoming } : {};
}

function effectOf(found: Recognised): Pick<Plan, 'action' | 'draft' | 'schemaIds'> {
  const now = currentDraft();
  if (found.kind === 'schemas') {
    const tool = now.tools.find(({ id }) => id === useView.getState().schemaId);
    const output = { ...now.output, enabled: now.output.enabled || !tool };
    const id = tool?.id ?? OUTPUT_ID;
    const action = tool ? 'Replace the tool’s schema' : 'Replace the output schema';
    const draft = withUnread(
      withSchema({ ...now, output, ...(!tool && titleFor(now, found.title)) }, id, found.schema),
      id,
      found.unread,
    );
    return { action, draft, schemaIds: [id] };
  }
  if (found.kind === 'tools') {
    const draft = withTools(now, found.tools);
    const schemaIds = draft.tools
      .filter(({ name }) => found.tools.some((tool) => tool.name === name))
      .map(({ id }) => id);
    return { action: `Import ${pluralize(found.tools.length, 'tool')}`, draft, schemaIds };
  }
  const { draft } = found.kind === 'snapshot' ? found.snapshot : found;
  return { action: 'Open as a new draft', draft, schemaIds: [OUTPUT_ID, ...draft.tools.map(({ id }) => id)] };
}

export async function planOf(found: Recognised): Promise<Plan> {
  const { action, draft, schemaIds } = effectOf(found);
  async function errorsWith(adapt: boolean): Promise<number> {
    const { findings } = await inWorker('analyse', { ...draft, adapt }, currentTarget());
    return findings.filter(({ severity, schemaId = '' }) => severity === 'error' && schemaIds.includes(schemaId))
      .length;
  }
  const errors = await errorsWith(draft.adapt);
  // A snapshot opens as it was sent.
  const mayAdapt = errors > 0 && !draft.adapt && found.kind !== 'snapshot';
  return { found, action, draft, schemaIds, errors, adaptedErrors: mayAdapt ? await errorsWith(true) : errors };
}

export async function applyPlan(
  { found, draft: planned, schemaIds: [schemaId] }: Plan,
  adapts: boolean,
): Promise<void> {
  if (found.kind === 'snapshot') return openSnapshot(found.snapshot);
  const draft = { ...planned, adapt: planned.adapt || adapts };
  goTo('editor');
  if (found.kind === 'request') {
    for (const [hash, content] of Object.entries(found.files)) await storeContent(hash, content);
    await openDraft(draft, { untouched: false });
  } else {
    const what = found.kind === 'tools' ? pluralize(found.tools.length, 'tool') : 'the schema';
    if (draft.title !== currentDraft().title) importedTitles.set(useDraft.getState().id, draft.title);
    editWithUndo(`Imported ${what}${adapts ? ', and turned Adapt on' : ''}.`, () => draft);
    reveal({ schemaId, range: { start: 0, end: 0 } });
  }
  if (adapts) selectResultTab('adapted');
}
