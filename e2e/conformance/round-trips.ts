import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';
import { exportDraft } from '../../core/export/export.ts';
import { declaredIn, draftWith } from '../../core/export/testing.ts';
import { readPydantic } from '../../core/import/code/pydantic.ts';
import { createValidityTest } from '../../core/schema/validate/validate.ts';
import { type Section, tally } from './section.ts';

/** Equivalent as far as the row can tell: its answers and its wrong ones get the same verdicts as before. */
async function roundTripFault({ schema, answers, wrong = [] }, variant, read) {
  const { files, notes } = exportDraft(draftWith(schema), { variant, api: 'vertex' });
  const reading = declaredIn(await read(files[0].text));
  if (!reading) return 'nothing is imported';
  const [before, after] = [schema, reading.schema].map((each) => createValidityTest(each));
  const isComplete = !notes.some((note) => note.includes('do not check'));
  const changed = [...answers, ...(isComplete ? wrong : [])].find((value) => before(value) !== after(value));
  return changed !== undefined && `${before(changed) ? 'refuses' : 'accepts'} ${JSON.stringify(changed)}`;
}

export const roundTrips: Section = async (cases) => {
  // The sandbox takes its guest code through an import that only Vite understands.
  const path = fileURLToPath(new URL('../../core/import/code/zod.ts', import.meta.url));
  const { readZod } = (await runnerImport(path)).module;
  // Each Zod import starts a sandbox, so a sample keeps this quick.
  const rows = cases.rows('schemas').filter((_, index) => index % 8 === 0);
  const results = [];
  for (const [variant, read] of Object.entries({ zod: readZod, pydantic: readPydantic })) {
    const claim = `exported to ${variant} and imported again, a schema judges values as before`;
    results.push({
      ...(await tally(claim, rows, (row) => roundTripFault(row, variant, read))),
      least: 0.98 * rows.length,
    });
  }
  return results;
};
