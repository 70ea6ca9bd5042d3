import { BUYER, INVOICES, type InvoiceValues } from './data.ts';

type Mistake = (right: InvoiceValues) => Partial<InvoiceValues>;

/** Swaps the second and third digits. */
const transposed = (text: string): string => text.replace(/(\d)(\d)(\d)/, '$1$3$2');

const totalTransposed: Mistake = ({ total }) => ({ total: Number(transposed(String(total))) });
const numberTransposed: Mistake = ({ invoice_number }) => ({ invoice_number: transposed(invoice_number) });
const dayForMonth: Mistake = ({ issued }) => ({ issued: issued.replace(/-(\d+)-(\d+)/, '-$2-$1') });
const lastLineMissed: Mistake = ({ lines }) => ({ lines: lines.slice(0, -1) });
const buyerForSupplier: Mistake = () => ({ supplier: BUYER.name });

/** For each variant, by the number of the case. The second prompt fixes what it speaks of, and gets one more case wrong. */
const MISTAKES: Record<number, Mistake>[] = [
  { 2: totalTransposed, 4: buyerForSupplier, 6: dayForMonth, 7: lastLineMissed, 15: buyerForSupplier },
  { 2: totalTransposed, 17: numberTransposed },
];

/** For each variant, an answer for each invoice. */
export const INVOICE_ANSWERS: InvoiceValues[][] = MISTAKES.map((mistakes) =>
  INVOICES.map(({ values }, row) => ({ ...values, ...mistakes[row + 1]?.(values) })),
);
