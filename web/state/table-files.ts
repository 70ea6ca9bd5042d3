import { isWorkbookName, type Sheet } from '../../core/cases/sheets.ts';
import { ENCODING_ADVICE } from '../../core/cases/table.ts';
import { jobCaller } from '../platform/workers/jobs.ts';
import type { Jobs } from '../platform/workers/workbook.worker.ts';
import { fileBytes, fileText } from '../ui/file-text.ts';

export const TABLE_ENDINGS = ['.csv', '.tsv', '.txt', '.jsonl', '.ndjson', '.json', '.xlsx', '.xlsm', '.xls'];

const inWorker = jobCaller<Jobs>(
  () => new Worker(new URL('../platform/workers/workbook.worker.ts', import.meta.url), { type: 'module' }),
);

export async function readTableFile(file: File): Promise<string | Sheet[]> {
  return isWorkbookName(file.name)
    ? inWorker('readWorkbook', await fileBytes(file))
    : fileText(file, `${ENCODING_ADVICE}.`);
}
