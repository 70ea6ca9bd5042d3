import type { Draft } from '../../core/draft/draft.ts';
import { fixSchemas } from '../../core/draft/fix.ts';
import { findingsOf, type PlacedFinding } from '../../core/draft-file/findings.ts';
import type { Loaded } from '../../core/draft-file/loaded.ts';
import { writeDraftFile } from '../../core/draft-file/write.ts';
import { INFERRED } from '../../core/rules/evidence.ts';
import { toFinding } from '../../core/rules/finding.ts';
import { readDraftFile } from './draft-file.ts';
import { printError, printNotes, rewriteFile } from './input.ts';

type Flags = { model?: string; location?: string; python?: string; adapt?: boolean; fix?: boolean; unsafe?: boolean };

const DRAFT_FILE_RULE = { name: 'draft-file', severity: 'error', summary: '', evidence: INFERRED } as const;

const withFlags = (draft: Draft, flags: Flags): Draft => ({
  ...draft,
  model: flags.model ?? draft.model,
  location: flags.location ?? draft.location,
  adapt: flags.adapt || draft.adapt,
});

/** Fixes the schemas that are inline or plain JSON. False if one in another form needs a fix. */
async function fixFiles(loaded: Loaded, flags: Flags): Promise<boolean> {
  const { draft, applied } = fixSchemas(withFlags(loaded.draft, flags), 'vertex', flags.unsafe === true);
  if (applied.length === 0) return true;
  const { files, refused } = writeDraftFile(loaded, { ...loaded.draft, output: draft.output, tools: draft.tools });
  for (const [path, text] of files) await rewriteFile(path, loaded.texts.get(path) ?? loaded.text, text);
  for (const { schemaId = '', pointer, fix } of applied) {
    const { path = loaded.path, isWritable = true } = loaded.schemas[schemaId] ?? {};
    if (isWritable)
      printError(`${path}: fixed ${pointer || '/'}: ${fix?.title}${fix?.safe ? '' : ' (changes the meaning)'}`);
  }
  for (const { path } of refused)
    printError(`formwork: ${path}: --fix cannot keep this form. Change it yourself, or set adapt: true.`);
  return refused.length === 0;
}

/** `isRefused` says that the file could not be read whole, or that `--fix` had work that it could not do. */
export async function checkDraftFile(
  file: string,
  flags: Flags,
): Promise<{ findings: PlacedFinding[]; isRefused: boolean }> {
  let loaded = await readDraftFile(file, flags);
  let isFixed = true;
  if (loaded.draft && flags.fix) {
    isFixed = await fixFiles(loaded, flags);
    loaded = await readDraftFile(file, flags);
  }
  const problems = loaded.problems.map(({ file, line, column, message }) => ({
    ...toFinding({ rule: DRAFT_FILE_RULE, details: { message } }),
    ...{ file, line, column },
  }));
  if (!loaded.draft || problems.length > 0) return { findings: problems, isRefused: true };
  printNotes(file, loaded.notes);
  return { findings: await findingsOf(loaded, withFlags(loaded.draft, flags)), isRefused: !isFixed };
}
