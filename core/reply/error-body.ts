import { readJson } from '../json/parse.ts';
import { asArray, asObject, asString, type Json } from '../json/value.ts';

export type ErrorBody = {
  shape: 'google' | 'anthropic' | 'formwork' | 'other';
  message: string;
  /** Every machine-readable name in the body: Google's status and reasons, Anthropic's type, Formwork's code. */
  codes: string[];
};

const LONGEST_MESSAGE = 2000;

export function errorOf(json: Json | undefined): ErrorBody | undefined {
  const body = asObject(Array.isArray(json) ? json[0] : json);
  const error = asObject(body.formwork ?? body.error);
  const message = asString(error.message) ?? asString(body.error) ?? asString(body.message);
  if (message === undefined) return undefined;
  const names = [
    error.status,
    error.type,
    error.code,
    asObject(error.details).error_code,
    ...asArray(error.details).map((detail) => asObject(detail).reason),
  ];
  const shape = body.formwork ? 'formwork' : error.type ? 'anthropic' : error.status ? 'google' : 'other';
  return { shape, message: message.slice(0, LONGEST_MESSAGE), codes: names.filter((name) => typeof name === 'string') };
}

/** Reads any of the error shapes, down to a page of HTML. */
export function readError(body: string): ErrorBody {
  const error = errorOf(readJson(body));
  if (error) return error;
  const start = body.slice(0, 4 * LONGEST_MESSAGE);
  const message = (/<title>([^<]*)/i.exec(start)?.[1] ?? start).replace(/\s+/g, ' ').trim();
  return { shape: 'other', message: message.slice(0, 300), codes: [] };
}
