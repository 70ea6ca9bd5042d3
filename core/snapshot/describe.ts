import type { Report } from '../report/report.ts';
import { listed } from '../report/words.ts';
import { formatNumber, pluralize } from '../wording.ts';
import { draftsIn, filesOf } from './contents.ts';
import type { Snapshot } from './snapshot.ts';

const MAX_NAMED_FILES = 6;

/** A few words that tell one snapshot from another. */
export function describeSnapshot({ runs, batch, report, files, omitted }: Snapshot): string {
  const attachments = Object.keys(files).length;
  return [
    report ? 'Report' : 'Draft',
    batch && `all ${pluralize(batch.draft.cases?.rows.length ?? 1, 'case')}`,
    runs.length > 0 && pluralize(runs.length, 'run'),
    attachments > 0 && pluralize(attachments, 'document'),
    omitted.length > 0 && `without ${listed(omitted)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** All that a report's snapshot holds, in plain words. It is read from the snapshot, so that it cannot say otherwise. */
export function reportContents(snapshot: Snapshot, { note, examples, tallies, cases, noun }: Report): string[] {
  const names = filesOf(draftsIn(snapshot)).map(({ name }) => name);
  const hasVariants = tallies.length > 1;
  const items = [
    `The summary: the result, the weakest fields${hasVariants ? ', the variants' : ''} and the cost`,
    note && 'Your note',
    examples.length > 0 &&
      `${pluralize(examples.length, 'example')}, each with its input, its answer and, where that is wrong, the expected values`,
    snapshot.batch &&
      `All ${formatNumber(cases)} ${noun}: every column of the table, every answer, the match rules and the checks`,
    names.length > 0 &&
      `${pluralize(names.length, 'document')}, with every page${names.length <= MAX_NAMED_FILES ? `: ${listed(names)}` : ''}`,
    `The prompt, schema${snapshot.draft.tools.length > 0 ? ', tools' : ''} and settings${snapshot.batch && hasVariants ? ' of every variant' : ''}, for the details and the live try`,
  ];
  return items.filter((item) => typeof item === 'string');
}
