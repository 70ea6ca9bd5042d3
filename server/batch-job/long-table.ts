import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { type OnSkipped, type RowStore, type Table, TableError } from '../../core/cases/grid.ts';
import { isWorkbookName } from '../../core/cases/sheets.ts';
import { ENCODING_ADVICE, readTable } from '../../core/cases/table.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { formatNumber } from '../../core/wording.ts';
import { readBytes, readInput, reasonOf } from '../cli/input.ts';
import { ScratchFile } from './scratch-file.ts';

/** The first piece must show the table's layout. */
const FIRST_PIECE_BYTES = 4 << 20;
const PIECE_BYTES = 1 << 18;
const [LF, CR] = [10, 13];

/** A list whose items are read on demand, so that all that works on a draft's table works on one that is on disk. */
function lazyList<Item>(length: number, read: (index: number) => Item): Item[] {
  const indexOf = (key: string | symbol): number => (typeof key === 'string' ? Number(key) : Number.NaN);
  const isItem = (index: number): boolean => index >= 0 && index < length;
  let last: { index: number; item: Item } | undefined;
  return new Proxy<Item[]>([], {
    has: (list, key) => isItem(indexOf(key)) || key in list,
    get(list, key) {
      const index = indexOf(key);
      if (!isItem(index)) return key === 'length' ? length : Reflect.get(list, key);
      if (last?.index !== index) last = { index, item: read(index) };
      return last.item;
    },
  });
}

function diskStore(file: ScratchFile): RowStore {
  return {
    add(row) {
      // One row more may be the totals.
      if (file.add(JSON.stringify(row)) > LIMITS.jobCases)
        throw new TableError(`The table has more than ${formatNumber(LIMITS.jobCases)} cases, which is the limit.`);
    },
    rows: (change, count = file.length) => lazyList(count, (index) => change(JSON.parse(file.read(index)))),
  };
}

/** A carriage return at the very end may be half of a line break. */
const endOfLines = (bytes: Buffer): number =>
  (bytes.includes(LF) ? bytes.lastIndexOf(LF) : bytes.subarray(0, -1).lastIndexOf(CR)) + 1;

function decode(bytes: Buffer): string {
  if (!isUtf8(bytes)) throw new TableError(`It is not UTF-8 text. ${ENCODING_ADVICE}.`);
  return bytes.toString();
}

function* piecesOf(path: string): Generator<string, void> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    let held = Buffer.alloc(0);
    for (let size = FIRST_PIECE_BYTES; ; ) {
      const chunk = Buffer.allocUnsafe(Math.max(size, held.length));
      const count = readSync(descriptor, chunk);
      if (count === 0) return yield decode(held);
      held = Buffer.concat([held, chunk.subarray(0, count)]);
      const end = held.length < size ? 0 : endOfLines(held);
      if (end > 0) {
        yield decode(held.subarray(0, end));
        held = held.subarray(end);
        size = PIECE_BYTES;
      } else if (held.length > LIMITS.snapshotBytes)
        throw new TableError(`It has a line of over ${megabytes(LIMITS.snapshotBytes)}.`);
    }
  } catch (error) {
    throw error instanceof TableError ? error : new TableError(`It cannot be read: ${reasonOf(error)}.`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Reads a table of up to `LIMITS.jobCases` rows, which stay on disk in `folder`. */
export async function readLongTable(path: string, draft: Draft, onSkipped: OnSkipped, folder: string): Promise<Table> {
  if (isWorkbookName(path)) {
    const { readWorkbook } = await import('../../core/cases/workbook.ts');
    return readTable(await readWorkbook(await readBytes(path)), draft, onSkipped, LIMITS.jobCases);
  }
  if (path === '-') return readTable(await readInput(path, ENCODING_ADVICE), draft, onSkipped, LIMITS.jobCases);
  const later = piecesOf(path);
  const first = later.next().value ?? '';
  return readTable({ first, later, store: diskStore(new ScratchFile(folder)) }, draft, onSkipped, LIMITS.jobCases);
}
