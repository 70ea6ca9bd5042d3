import { deflateSync } from 'node:zlib';

const [WIDTH, HEIGHT] = [612, 792];
const HELVETICA = '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>';
/** Not embedded, so its text can be read only with Adobe's character maps. */
const SONG = `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<<
  /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >>
  /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 /FontBBox [0 -200 1000 900] >> >>] >>`;

type Options = { rotate?: number; font?: string; trailer?: string; annotations?: string };

const stream = (data: string, entries = ''): string =>
  `<< /Length ${data.length} ${entries} >>\nstream\n${data}\nendstream`;

function greyImage(): string {
  const pixels = Buffer.from(Array.from({ length: 64 * 64 }, (_, at) => (at % 256 < 64 ? 90 : 235)));
  const entries =
    '/Subtype /Image /Width 64 /Height 64 /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /FlateDecode';
  return stream(deflateSync(pixels).toString('latin1'), entries);
}

/** A PDF with one page for each content stream. */
export function writePdf(contents: string[], options: Options = {}): Buffer {
  const { rotate = 0, font = HELVETICA, trailer = '', annotations = '' } = options;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${contents.length} /Kids [${contents.map((_, page) => `${5 + 2 * page} 0 R`).join(' ')}] >>`,
    font,
    greyImage(),
    ...contents.flatMap((content, page) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${WIDTH} ${HEIGHT}] /Rotate ${rotate} /Contents ${6 + 2 * page} 0 R
        /Annots [${annotations}] /Resources << /Font << /F 3 0 R >> /XObject << /Scan 4 0 R >> >> >>`,
      stream(content),
    ]),
  ];
  let file = '%PDF-1.7\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + end, 'latin1');
}

const show = (bytes: Buffer, x: number, y: number, size: number): string =>
  `BT /F ${size} Tf ${x} ${HEIGHT - y} Td <${bytes.toString('hex')}> Tj ET\n`;

/** Draws Latin text with its baseline `y` points from the top. */
export const drawText = (text: string, x: number, y: number, size = 11): string =>
  show(Buffer.from(text.replaceAll('€', '\x80'), 'latin1'), x, y, size);
export const DRAW_SCAN = `q ${WIDTH} 0 0 ${HEIGHT} 0 0 cm /Scan Do Q\n`;

const drawLine = (line: string, row: number): string =>
  line
    .split('\t')
    .map((cell, column) => drawText(cell, column ? 200 + 90 * column : 60, 72 + 16 * row))
    .join('');

/** Each page is a list of lines, in which a tab starts the next column. */
export const textPdf = (pages: string[][], options?: Options): Buffer =>
  writePdf(
    pages.map((lines) => lines.map(drawLine).join('')),
    options,
  );

/** Full pages. Page 7 is headed "Statement page 7", and its third row is "Item 7-3". */
export const longPdf = (pageCount: number): Buffer =>
  textPdf(
    Array.from({ length: pageCount }, (_, page) => [
      `Statement page ${page + 1}`,
      ...Array.from({ length: 40 }, (_, row) => `Item ${page + 1}-${row + 1}\t${row + 2}\t${page * 40 + row}.50`),
    ]),
  );

export const chinesePdf = (lines: string[]): Buffer =>
  writePdf([lines.map((line, row) => show(Buffer.from(line, 'utf16le').swap16(), 60, 72 + 20 * row, 12)).join('')], {
    font: SONG,
  });

export const scannedPdf = (): Buffer => writePdf([DRAW_SCAN]);

export const damagedPdf = (): Buffer => textPdf([['Cut short']]).subarray(0, 40);

/** The empty password does not fit its keys, so a reader must ask for one. */
export const encryptedPdf = (): Buffer =>
  textPdf([['Locked']], {
    trailer: `/ID [<${'01'.repeat(16)}> <${'01'.repeat(16)}>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${'ab'.repeat(32)}> /U <${'cd'.repeat(32)}> >>`,
  });
