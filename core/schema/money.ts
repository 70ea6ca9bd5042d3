import { type Path, valueAt } from '../json/pointer.ts';
import { asObject, isObject, type Json, type JsonObject, RawJson } from '../json/value.ts';
import { isMoneyField, wordsOf } from './money-fields.ts';

const CURRENCY_KEY = /curr|ccy|w(?:ä|ae)hrung|devise|moneda|币|幣|通貨/i;
const CURRENCY_WORD = /^(?:currency|curr|ccy|währung|waehrung|devise|moneda|币种|货币|幣別|通貨)$/;
const DESCRIBES_CURRENCY = /^(?:code|iso|symbol|invoice|document)$/;
const SYMBOL = /^[A-Z]{0,2}\p{Sc}$/u;
const DECIMAL = /^-?(?:0|[1-9]\d{0,29})(?:\.(\d{1,20}))?$/;

let codes: Set<string> | undefined;

function readCurrency(value: Json | undefined): string | undefined {
  const given = isObject(value) ? value.code : value;
  const text = typeof given === 'string' ? given.trim().toUpperCase() : '';
  codes ??= new Set(Intl.supportedValuesOf('currency'));
  return codes.has(text) || SYMBOL.test(text) ? text : undefined;
}

/** `of` is what else the field's name says: "original" for `original_currency`. */
type CurrencyField = { of: string[]; value: Json | undefined };
const currencyFields = new WeakMap<JsonObject, CurrencyField[]>();

function currencyFieldsOf(object: JsonObject): CurrencyField[] {
  const fields =
    currencyFields.get(object) ??
    Object.keys(object)
      .filter((key) => CURRENCY_KEY.test(key) && wordsOf(key).some((word) => CURRENCY_WORD.test(word)))
      .map((key) => ({
        of: wordsOf(key).filter((word) => !CURRENCY_WORD.test(word) && !DESCRIBES_CURRENCY.test(word)),
        value: object[key],
      }));
  currencyFields.set(object, fields);
  return fields;
}

/** The nearest currency that is given decides, even if it cannot be read: one further out could be another. */
function currencyAt(root: Json | undefined, path: Path): string | undefined {
  for (let depth = path.length - 1; depth >= 0; depth--) {
    const object = valueAt(root, path.slice(0, depth));
    const fields = isObject(object) ? currencyFieldsOf(object) : [];
    if (fields.length === 0) continue;
    const words = path.slice(depth).flatMap((step) => wordsOf(String(step)));
    const own = fields.find(({ of }) => of.length > 0 && of.every((word) => words.includes(word)));
    if (own) return readCurrency(own.value);
    const general = fields.find(({ of, value }) => of.length === 0 && (value ?? '') !== '');
    if (general) return readCurrency(general.value);
  }
  return undefined;
}

const formats = new Map<string, Intl.NumberFormat>();

function formatOf(currency: string, decimals: number, locale: string | undefined): Intl.NumberFormat {
  const key = `${currency} ${decimals} ${locale}`;
  let format = formats.get(key);
  if (!format) {
    const options = { style: 'currency', currency, numberingSystem: 'latn' } as const;
    const usual = new Intl.NumberFormat(locale, options).resolvedOptions().minimumFractionDigits ?? 0;
    const digits = Math.max(usual, decimals);
    format = new Intl.NumberFormat(locale, {
      ...options,
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    });
    formats.set(key, format);
  }
  return format;
}

type Options = {
  /** Shown in place of the answer's own value, as an expected value is. */
  value?: Json;
  /** The field's description in the schema, which may say that it holds cents or a percentage. */
  description?: string;
  /** The reader's own, unless given. */
  locale?: string;
};

/**
 * The amount at `path` with its currency, as "€1,284.50". No digit is dropped; zeros fill the currency's usual decimals.
 * Undefined unless the field is plainly money and the answer names its currency.
 */
export function formatMoney(answer: Json | undefined, path: Path, options: Options = {}): string | undefined {
  const { value = valueAt(answer, path), description, locale } = options;
  const text = value instanceof RawJson ? value.text : typeof value === 'object' ? '' : String(value);
  const [digits, fraction = ''] = DECIMAL.exec(text) ?? [];
  // As text, "1.284" may be over a thousand.
  if (!digits || (typeof value === 'string' && fraction.length === 3)) return undefined;
  // The steps of a pointer are all strings.
  const steps = path.map((step) => (/^\d+$/.test(String(step)) ? Number(step) : step));
  const currency = currencyAt(answer, steps);
  const owner = valueAt(
    answer,
    steps.slice(
      0,
      steps.findLastIndex((step) => typeof step === 'string'),
    ),
  );
  if (!currency || !isMoneyField(steps, asObject(owner), description)) return undefined;
  // A symbol stays as given, since "$" names no one currency. It takes the place of another's.
  const isSymbol = SYMBOL.test(currency);
  return formatOf(isSymbol ? (/[¥￥₩]/.test(currency) ? 'JPY' : 'EUR') : currency, fraction.length, locale)
    .formatToParts(digits as `${number}`)
    .map((part) => (isSymbol && part.type === 'currency' ? currency : part.value))
    .join('');
}
