type Words = Record<'invoice' | 'number' | 'issued' | 'due' | 'buyer' | 'net' | 'tax' | 'total' | 'terms', string> & {
  columns: string[];
};

/** How a country's invoices are worded, and how they spell dates and amounts. */
export type Country = {
  words: Words;
  currency: string;
  taxPercent: number;
  date: (iso: string) => string;
  number: (amount: number) => string;
  /** Where the number goes, as `#`. */
  money: string;
};

const ENGLISH: Words = {
  invoice: 'Invoice',
  number: 'Invoice no.',
  issued: 'Date',
  due: 'Payment due',
  buyer: 'Bill to',
  net: 'Subtotal',
  tax: 'VAT',
  total: 'Total due',
  terms: 'Please quote the invoice number with your payment.',
  columns: ['Code', 'Description', 'Quantity', 'Unit price', 'Amount'],
};

const GERMAN: Words = {
  invoice: 'Rechnung',
  number: 'Rechnungsnr.',
  issued: 'Datum',
  due: 'Fällig am',
  buyer: 'Rechnung an',
  net: 'Nettobetrag',
  tax: 'MwSt.',
  total: 'Gesamtbetrag',
  terms: 'Bitte geben Sie bei der Zahlung die Rechnungsnummer an.',
  columns: ['Artikel', 'Bezeichnung', 'Menge', 'Einzelpreis', 'Betrag'],
};

const FRENCH: Words = {
  invoice: 'Facture',
  number: 'Facture n°',
  issued: 'Date',
  due: 'Échéance',
  buyer: 'Facturé à',
  net: 'Total HT',
  tax: 'TVA',
  total: 'Total TTC',
  terms: 'Merci de rappeler le numéro de facture avec votre règlement.',
  columns: ['Réf.', 'Désignation', 'Quantité', 'Prix unitaire', 'Montant'],
};

const inWords =
  (locale: string) =>
  (iso: string): string =>
    new Date(iso).toLocaleDateString(locale, { dateStyle: 'long', timeZone: 'UTC' });

const dayFirst =
  (separator: string) =>
  (iso: string): string =>
    iso.split('-').reverse().join(separator);

const grouped =
  (thousands: string, decimal: string) =>
  (amount: number): string =>
    amount
      .toFixed(2)
      .replace('.', decimal)
      .replace(/\B(?=(?:\d{3})+\D)/g, thousands);

const english = { words: ENGLISH, number: grouped(',', '.') };
const german = { words: GERMAN, date: dayFirst('.') };

export const COUNTRIES = {
  britain: { ...english, currency: 'GBP', taxPercent: 20, date: inWords('en-GB'), money: '£#' },
  ireland: { ...english, currency: 'EUR', taxPercent: 23, date: dayFirst('/'), money: '€#' },
  usa: {
    ...english,
    words: { ...ENGLISH, tax: 'Sales tax', total: 'Balance due' },
    currency: 'USD',
    taxPercent: 6,
    date: inWords('en-US'),
    money: '$#',
  },
  germany: { ...german, currency: 'EUR', taxPercent: 19, number: grouped('.', ','), money: '# €' },
  switzerland: { ...german, currency: 'CHF', taxPercent: 8.1, number: grouped("'", '.'), money: 'CHF #' },
  france: {
    words: FRENCH,
    currency: 'EUR',
    taxPercent: 20,
    date: inWords('fr-FR'),
    number: grouped(' ', ','),
    money: '# €',
  },
} satisfies Record<string, Country>;
