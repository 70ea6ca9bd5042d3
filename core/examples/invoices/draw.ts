import { BUYER, type Company, type Invoice, type InvoiceLine, type Supplier } from './data.ts';
import { type Colour, type Font, PAGE, Page, type TextStyle, writePdf } from './pdf.ts';

const [LEFT, RIGHT] = [50, 545];
/** Where the invoice's number and dates, and its totals, begin. */
const ASIDE = 350;
/** The left edges of the two columns of text, and the right edges of the three of numbers. */
const COLUMNS = [LEFT + 8, 122, 372, 456, RIGHT - 8];
const ROW_HEIGHT = 26;
const LINES_A_PAGE = 17;

const WHITE: Colour = [1, 1, 1];
const GREY: Colour = [0.4, 0.41, 0.44];
const RULE: Colour = [0.84, 0.85, 0.87];
const TINT: Colour = [0.95, 0.955, 0.965];

type Sheet = { page: Page; invoice: Invoice; font: Font; bold: Font };

function drawAddress({ page, font, bold }: Sheet, { name, address }: Company, y: number, caption?: string): void {
  if (caption) page.text(caption, LEFT, y - 17, { font, size: 9, colour: GREY });
  page.text(name, LEFT, y, { font: bold, size: 11 });
  for (const [index, line] of address.entries()) page.text(line, LEFT, y + 15 * (index + 1), { font });
}

function drawDetails({ page, invoice: { from, values }, font }: Sheet, y: number): void {
  const { words, date } = from.country;
  const rows = [
    [words.number, values.invoice_number],
    [words.issued, date(values.issued)],
    [words.due, date(values.due)],
  ] as const;
  for (const [index, [label, value]] of rows.entries()) {
    page.text(label, ASIDE, y + 17 * index, { font, colour: GREY });
    page.text(value, RIGHT - 8, y + 17 * index, { font, align: 'right' });
  }
}

/** Each draws what comes above the table, and gives the table's top. */
const HEADS: Record<Supplier['layout'], (sheet: Sheet, from: Supplier) => number> = {
  banner(sheet, { name, address, colour, country: { words } }) {
    const { page } = sheet;
    page.box(0, 0, PAGE.width, 104, colour);
    page.text(name, LEFT, 54, { font: 'sansBold', size: 21, colour: WHITE });
    page.text(address.join(', '), LEFT, 74, { colour: WHITE });
    page.text(words.invoice.toUpperCase(), RIGHT, 54, { size: 16, colour: WHITE, align: 'right' });
    drawAddress(sheet, BUYER, 167, words.buyer);
    drawDetails(sheet, 150);
    return 232;
  },
  letterhead(sheet, { name, address, colour, country: { words } }) {
    const { page } = sheet;
    page.text(name, LEFT, 70, { font: 'serifBold', size: 24, colour });
    page.text(address.join(' · '), LEFT, 88, { size: 9, colour: GREY });
    page.box(LEFT, 100, RIGHT - LEFT, 1.5, colour);
    drawAddress(sheet, BUYER, 145);
    drawDetails(sheet, 145);
    page.text(words.invoice, LEFT, 232, { font: 'serifBold', size: 19 });
    return 250;
  },
  typed(sheet, { name, address, country: { words } }) {
    const { page } = sheet;
    page.text(name.toUpperCase(), LEFT, 68, { font: 'monoBold', size: 17 });
    page.text(address.join(', '), LEFT, 86, { font: 'mono' });
    page.text(words.invoice.toUpperCase(), RIGHT, 68, { font: 'monoBold', size: 17, align: 'right' });
    for (const y of [100, 103]) page.box(LEFT, y, RIGHT - LEFT, 0.6, GREY);
    drawAddress(sheet, BUYER, 155, `${words.buyer}:`);
    drawDetails(sheet, 138);
    return 218;
  },
  /** For a window envelope: the buyer comes first, and the supplier is named only at the foot. */
  envelope(sheet, { colour, country: { words } }) {
    sheet.page.box(0, 0, 14, PAGE.height, colour);
    sheet.page.text(words.invoice, LEFT, 82, { font: 'sansBold', size: 30, colour });
    drawAddress(sheet, BUYER, 140);
    drawDetails(sheet, 140);
    return 215;
  },
};

function drawTable({ page, invoice: { from }, font }: Sheet, lines: InvoiceLine[], top: number): number {
  const { words, number } = from.country;
  function drawRow(cells: string[], y: number, style: TextStyle): void {
    for (const [index, cell] of cells.entries())
      page.text(cell, COLUMNS[index] ?? 0, y + 17, { ...style, font, align: index < 2 ? 'left' : 'right' });
  }
  const isFilled = from.layout === 'banner';
  if (from.layout === 'typed') page.box(LEFT, top + ROW_HEIGHT, RIGHT - LEFT, 0.6, GREY);
  else page.box(LEFT, top, RIGHT - LEFT, ROW_HEIGHT, isFilled ? from.colour : TINT);
  drawRow(words.columns, top, { size: 9, colour: isFilled ? WHITE : from.colour });
  for (const [index, { code, description, quantity, unit_price, amount }] of lines.entries()) {
    const y = top + ROW_HEIGHT * (index + 1);
    drawRow([code, description, String(quantity), number(unit_price), number(amount)], y, {});
    page.box(LEFT, y + ROW_HEIGHT, RIGHT - LEFT, 0.5, RULE);
  }
  return top + ROW_HEIGHT * (lines.length + 1);
}

function drawTotals({ page, invoice: { from, net, values }, font, bold }: Sheet, top: number): void {
  const { words, taxPercent, number, money } = from.country;
  function drawRow(label: string, amount: number, y: number, style: TextStyle): void {
    page.text(label, ASIDE, y, style);
    page.text(money.split('#').join(number(amount)), RIGHT - 8, y, { ...style, align: 'right' });
  }
  drawRow(words.net, net, top + 28, { font });
  drawRow(`${words.tax} ${taxPercent}%`, values.tax, top + 47, { font });
  page.box(ASIDE, top + 58, RIGHT - ASIDE, 1, from.colour);
  drawRow(words.total, values.total, top + 77, { font: bold, size: 12, colour: from.colour });
  page.text(words.terms, LEFT, top + 125, { font, size: 9, colour: GREY });
}

function drawFoot({ page, invoice: { from }, font }: Sheet, pageNumber?: string): void {
  const style = { font, size: 8, colour: GREY };
  page.box(LEFT, 778, RIGHT - LEFT, 0.5, RULE);
  if (from.layout === 'envelope') page.text([from.name, ...from.address].join(' · '), LEFT, 794, { font, size: 9 });
  page.text('Made up for a Formwork example. Nothing is owed.', LEFT, 808, style);
  if (pageNumber) page.text(pageNumber, RIGHT, 808, { ...style, align: 'right' });
}

/** The PDF file, which is all ASCII. */
export function drawInvoice(invoice: Invoice): string {
  const { from, values } = invoice;
  const [font, bold]: [Font, Font] = from.layout === 'typed' ? ['mono', 'monoBold'] : ['sans', 'sansBold'];
  const pages = Array.from({ length: Math.ceil(values.lines.length / LINES_A_PAGE) }, () => new Page());
  for (const [index, page] of pages.entries()) {
    const sheet = { page, invoice, font, bold };
    const top = index === 0 ? HEADS[from.layout](sheet, from) : 60;
    const bottom = drawTable(sheet, values.lines.slice(index * LINES_A_PAGE, (index + 1) * LINES_A_PAGE), top);
    if (page === pages.at(-1)) drawTotals(sheet, bottom);
    drawFoot(sheet, pages.length > 1 ? `Page ${index + 1} of ${pages.length}` : undefined);
  }
  return writePdf(pages);
}
