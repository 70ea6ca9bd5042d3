import { unzipSync, zipSync } from 'fflate';
import readSheets from 'read-excel-file/universal';
import { LIMITS, megabytes } from '../limits.ts';
import { TableError } from './grid.ts';
import type { Sheet } from './sheets.ts';

const MAX_UNPACKED_BYTES = 4 * LIMITS.snapshotBytes;
const DAY_MS = 86_400_000;

/** The same archive without compression or pictures. The reader would unpack any size, in workers that the page forbids. */
function uncompressed(bytes: Uint8Array): Uint8Array {
  let total = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      const isNeeded = /\.(?:xml|rels)$/.test(name);
      total += isNeeded ? originalSize : 0;
      if (total > MAX_UNPACKED_BYTES)
        throw new TableError(`Unpacked, the workbook is over the limit of ${megabytes(MAX_UNPACKED_BYTES)}.`);
      return isNeeded;
    },
  });
  return zipSync(parts, { level: 0 });
}

/** A workbook keeps a time of day as a date at the end of 1899, and has no time zones. */
function dateText(date: Date, hasTimes: boolean): string {
  const [day = '', time = ''] = new Date(Math.round(date.getTime() / 1000) * 1000).toJSON().slice(0, 19).split('T');
  return day < '1900' ? time : hasTimes ? `${day} ${time}` : day;
}

/** Reads every sheet of an `.xlsx` file. Numbers and dates are what the cells hold, however they are shown. */
export async function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  let sheets: Awaited<ReturnType<typeof readSheets>>;
  try {
    sheets = await readSheets(uncompressed(bytes).buffer as ArrayBuffer, { trim: false });
  } catch (error) {
    if (error instanceof TableError) throw error;
    throw new TableError(
      'The workbook cannot be read. It may be damaged, protected by a password, or in the older `.xls` form. Save it as `.xlsx`.',
    );
  }
  return sheets.map(({ sheet: name, data }) => {
    const rows: unknown[][] = data;
    const withTimes = new Set(
      rows.flatMap((row) =>
        row.flatMap((cell, column) => (cell instanceof Date && cell.getTime() % DAY_MS ? column : [])),
      ),
    );
    const cellOf = (cell: unknown, column: number): string | number =>
      typeof cell === 'number'
        ? // Excel keeps 15 digits. What follows them is left over from binary arithmetic.
          Number(cell.toPrecision(15))
        : cell instanceof Date
          ? dateText(cell, withTimes.has(column))
          : String(cell ?? '').replace(/\r\n?/g, '\n');
    return { name, rows: rows.map((row) => row.map(cellOf)) };
  });
}
