/** Just enough of PDF to draw an invoice: text in the standard fonts, and filled boxes, on A4. */

export const PAGE = { width: 595, height: 842 };

const FONTS = {
  sans: 'Helvetica',
  sansBold: 'Helvetica-Bold',
  serifBold: 'Times-Bold',
  mono: 'Courier',
  monoBold: 'Courier-Bold',
};
export type Font = keyof typeof FONTS;

/** Red, green and blue, each from 0 to 1. */
export type Colour = readonly [number, number, number];
export const INK: Colour = [0.1, 0.1, 0.12];

export type TextStyle = { font?: Font; size?: number; colour?: Colour; align?: 'left' | 'right' };

/** Helvetica's widths, in thousandths of the size, where they are not a digit's 556. Near enough for its bold. */
const WIDTHS: [characters: string, width: number][] = [
  ["'ijl", 215],
  [' ,./:Ift', 278],
  ['()-r', 333],
  ['Jcksvxyz', 500],
  ['FTZ', 611],
  ['ABEKPSVXY', 667],
  ['CDHNRUw', 722],
  ['GOQ', 778],
  ['Mm%W', 860],
];

function widthOf(text: string, font: Font, size: number): number {
  const one = (character: string): number =>
    font.startsWith('mono') ? 600 : (WIDTHS.find(([characters]) => characters.includes(character))?.[1] ?? 556);
  return ([...text].reduce((sum, character) => sum + one(character), 0) * size) / 1000;
}

/** The fonts' encoding is Latin-1, with the euro sign at 128. Escaped, so that the whole file is ASCII. */
const literal = (text: string): string =>
  `(${text.replace(/[^ -~]|[()\\]/g, (each) => `\\${(each === '€' ? 128 : each.charCodeAt(0)).toString(8).padStart(3, '0')}`)})`;

/** Positions are in points from the top left corner. */
export class Page {
  readonly operators: string[] = [];

  text(text: string, x: number, y: number, style: TextStyle = {}): void {
    const { font = 'sans', size = 10, colour = INK, align } = style;
    const left = align === 'right' ? x - widthOf(text, font, size) : x;
    this.operators.push(
      `BT /${font} ${size} Tf ${colour.join(' ')} rg ${left.toFixed(1)} ${PAGE.height - y} Td ${literal(text)} Tj ET`,
    );
  }

  box(x: number, y: number, width: number, height: number, colour: Colour): void {
    this.operators.push(`${colour.join(' ')} rg ${x} ${PAGE.height - y - height} ${width} ${height} re f`);
  }
}

export function writePdf(pages: Page[]): string {
  const fonts = Object.entries(FONTS).map(
    ([key, name]) => `/${key} << /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`,
  );
  const numberOf = (page: number): number => 4 + 2 * page;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, page) => `${numberOf(page)} 0 R`).join(' ')}] >>`,
    `<< /Font << ${fonts.join(' ')} >> >>`,
    ...pages.flatMap(({ operators }, page) => {
      const content = operators.join('\n');
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${PAGE.width} ${PAGE.height}] /Resources 3 0 R /Contents ${numberOf(page) + 1} 0 R >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ];
    }),
  ];
  let body = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${body}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
}
