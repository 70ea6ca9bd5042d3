import { COUNTRIES, type Country } from './countries.ts';
import type { Colour } from './pdf.ts';

/** Every company, street and invoice here is made up. */

export type Company = { name: string; address: string[] };
type Product = [code: string, description: string, unitPrice: number];

export type Supplier = Company & {
  country: Country;
  layout: 'banner' | 'letterhead' | 'typed' | 'envelope';
  colour: Colour;
  products: Product[];
};

export const BUYER: Company = {
  name: 'Lanternquay Workshops Ltd',
  address: ['8 Ropewalk Yard', 'Bristol, United Kingdom'],
};

const SUPPLIERS = {
  bolts: {
    name: 'Copperfen Fasteners Ltd',
    address: ['Unit 6, Kilnside Estate', 'Sheffield, United Kingdom'],
    country: COUNTRIES.britain,
    layout: 'banner',
    colour: [0.09, 0.27, 0.45],
    products: [
      ['HB-840', 'Hex bolts, zinc plated, box', 18.4],
      ['WS-112', 'Spring washers, box', 6.75],
      ['TR-300', 'Threaded rod, stainless', 11.2],
      ['RV-480', 'Blind rivets, aluminium, tub', 24.9],
      ['TW-050', 'Torque wrench', 86.5],
    ],
  },
  paper: {
    name: 'Papierwerk Moosquell GmbH',
    address: ['Am Schilfwehr 27', 'Kassel, Deutschland'],
    country: COUNTRIES.germany,
    layout: 'letterhead',
    colour: [0.16, 0.38, 0.27],
    products: [
      ['K-2210', 'Faltkarton, zweiwellig', 1.85],
      ['P-0415', 'Packpapier, Rolle', 42.6],
      ['E-7730', 'Versandetiketten, Karton', 28.9],
      ['S-1180', 'Seidenpapier, weiß', 16.4],
    ],
  },
  freight: {
    name: 'Tidemarrow Freight Inc.',
    address: ['4410 Gantry Loop', 'Baltimore, MD, USA'],
    country: COUNTRIES.usa,
    layout: 'typed',
    colour: [0.1, 0.1, 0.12],
    products: [
      ['FRT-SEA', 'Ocean freight, per pallet', 412],
      ['HND-DCK', 'Dock handling', 38.5],
      ['STO-WK', 'Bonded storage, per week', 64.25],
      ['DOC-EXP', 'Export documents', 95],
    ],
  },
  print: {
    name: 'Inkmeadow Print Ltd',
    address: ['19 Saltpan Quay', 'Galway, Ireland'],
    country: COUNTRIES.ireland,
    layout: 'banner',
    colour: [0.62, 0.22, 0.16],
    products: [
      ['CAT-A4', 'Catalogues, stitched', 3.45],
      ['BNR-RL', 'Roller banner', 74],
      ['DSN-HR', 'Artwork, per hour', 58],
      ['TAG-KR', 'Swing tags, kraft, pack', 21.3],
    ],
  },
  glass: {
    name: 'Verrerie Brumelac SARL',
    address: ['52 quai des Fours Bleus', 'Nantes, France'],
    country: COUNTRIES.france,
    layout: 'envelope',
    colour: [0.33, 0.24, 0.52],
    products: [
      ['GL-210', 'Globe en verre opalin', 34.8],
      ['AB-145', 'Abat-jour soufflé, ambre', 52.5],
      ['TB-060', 'Tube dépoli', 12.9],
      ['EM-001', 'Caisse de transport', 45],
    ],
  },
  parts: {
    name: 'Firnzahn Feinmechanik AG',
    address: ['Spulenweg 31', 'Biel, Schweiz'],
    country: COUNTRIES.switzerland,
    layout: 'letterhead',
    colour: [0.68, 0.12, 0.16],
    products: [
      ['GM-44', 'Gelenk aus Messing', 27.5],
      ['DS-18', 'Drehschalter, vernickelt', 14.2],
      ['FZ-09', 'Zugfeder, gehärtet', 3.65],
      ['WZ-70', 'Werkzeugkosten', 380],
    ],
  },
  electrical: {
    name: 'Voltbarrow Electrical Ltd',
    address: ['73 Dynamo Row', 'Leeds, United Kingdom'],
    country: COUNTRIES.britain,
    layout: 'envelope',
    colour: [0.05, 0.4, 0.45],
    products: [
      ['CB-301', 'Braided cable, black, reel', 48.6],
      ['CB-302', 'Braided cable, ivory, reel', 51.2],
      ['LH-270', 'Lamp holder, brass', 4.35],
      ['LH-140', 'Lamp holder, porcelain', 3.8],
      ['SW-115', 'Inline switch', 2.15],
      ['SW-160', 'Foot switch', 3.95],
      ['DM-220', 'Rotary dimmer', 12.7],
      ['PL-013', 'Fused plug', 1.45],
      ['CG-020', 'Cord grips, bag', 7.9],
      ['CR-100', 'Ceiling rose, steel', 6.25],
      ['LD-806', 'Filament bulb, warm white', 3.3],
      ['LD-470', 'Candle bulb, frosted', 2.6],
      ['DR-024', 'Constant voltage driver', 17.85],
      ['TB-012', 'Terminal blocks, strip', 0.95],
      ['HS-064', 'Heat shrink sleeving, kit', 14.5],
      ['ET-019', 'Earth tags, bag', 5.4],
      ['TS-500', 'Insulation tester hire', 35],
      ['DL-001', 'Pallet delivery', 42],
    ],
  },
} satisfies Record<string, Supplier>;

/** The quantities are of the supplier's products, in their order. */
type Order = [supplier: keyof typeof SUPPLIERS, number: string, issued: string, days: number, quantities: number[]];

const ORDERS: Order[] = [
  ['bolts', 'CF-20418', '2026-03-05', 30, [12, 20, 35, 0, 2]],
  ['paper', 'RE-2026-0377', '2026-03-09', 14, [600, 8, 5]],
  ['freight', 'TM-88213', '2026-03-12', 45, [4, 4, 3, 1]],
  ['glass', 'F26-0142', '2026-03-17', 30, [40, 24, 0, 2]],
  ['parts', '26-1093', '2026-03-23', 30, [60, 80, 250, 1]],
  ['print', 'INK-5731', '2026-04-02', 14, [500, 2, 6]],
  ['electrical', 'VB/60914', '2026-04-08', 30, [6, 4, 120, 80, 150, 40, 25, 200, 5, 60, 180, 90, 16, 50, 3, 7, 1, 1]],
  ['bolts', 'CF-20655', '2026-04-14', 30, [8, 0, 0, 6]],
  ['paper', 'RE-2026-0512', '2026-04-21', 14, [0, 12, 4, 30]],
  ['freight', 'TM-88790', '2026-04-27', 45, [7, 7, 0, 1]],
  ['glass', 'F26-0219', '2026-05-06', 30, [0, 36, 90, 3]],
  ['print', 'INK-5894', '2026-05-13', 14, [0, 0, 3, 25]],
  ['parts', '26-1248', '2026-05-19', 30, [110, 45]],
  ['bolts', 'CF-20931', '2026-05-26', 30, [25, 40, 18, 9, 1]],
  ['electrical', 'VB/61377', '2026-06-01', 30, [3, 0, 75, 0, 100, 0, 10]],
  ['paper', 'RE-2026-0689', '2026-06-08', 14, [1200, 0, 9, 15]],
  ['freight', 'TM-89346', '2026-06-15', 45, [2, 2, 6]],
  ['glass', 'F26-0305', '2026-06-18', 30, [65, 0, 48, 2]],
  ['print', 'INK-6027', '2026-06-22', 14, [750, 4, 9, 10]],
  ['parts', '26-1461', '2026-06-29', 30, [0, 140, 400, 2]],
];

export type InvoiceLine = { code: string; description: string; quantity: number; unit_price: number; amount: number };

/** What the example's schema asks for. */
export type InvoiceValues = {
  supplier: string;
  invoice_number: string;
  issued: string;
  due: string;
  currency: string;
  lines: InvoiceLine[];
  tax: number;
  total: number;
};

export type Invoice = { file: string; from: Supplier; net: number; values: InvoiceValues };

const DAY_MS = 24 * 3600 * 1000;
const toCents = (amount: number): number => Math.round(amount * 100) / 100;

export const INVOICES: Invoice[] = ORDERS.map(([key, number, issued, days, quantities], index) => {
  const from: Supplier = SUPPLIERS[key];
  const lines = from.products.flatMap(([code, description, price], at) => {
    const quantity = quantities[at];
    return quantity ? [{ code, description, quantity, unit_price: price, amount: toCents(quantity * price) }] : [];
  });
  const net = toCents(lines.reduce((sum, { amount }) => sum + amount, 0));
  const tax = toCents((net * from.country.taxPercent) / 100);
  const values = {
    supplier: from.name,
    invoice_number: number,
    issued,
    due: new Date(Date.parse(issued) + days * DAY_MS).toISOString().slice(0, 10),
    currency: from.country.currency,
    lines,
    tax,
    total: toCents(net + tax),
  };
  return { file: `invoice-${String(index + 1).padStart(2, '0')}.pdf`, from, net, values };
});
