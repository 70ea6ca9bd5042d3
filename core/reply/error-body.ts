import { readJson } from '../json/parse.ts';
import { asArray, asObject, asString, type Json, numberOf } from '../json/value.ts';

export type ErrorBody = {
  shape: 'google' | 'anthropic' | 'formwork' | 'other';
  message: string;
  /** Every machine-readable name in the body: Google's status and reasons, Anthropic's type, Formwork's code and reason. */
  codes: string[];
  /** The HTTP status that the body itself implies. */
  status?: number;
};

const MAX_MESSAGE_LENGTH = 2000;
const STATUS_OF_TYPE = new Map<Json | undefined, number>([
  ['invalid_request_error', 400],
  ['authentication_error', 401],
  ['billing_error', 402],
  ['permission_error', 403],
  ['not_found_error', 404],
  ['rate_limit_error', 429],
  ['api_error', 500],
  ['timeout_error', 504],
  ['overloaded_error', 529],
]);

export function errorOf(json: Json | undefined): ErrorBody | undefined {
  const body = asObject(Array.isArray(json) ? json[0] : json);
  const error = asObject(body.formwork ?? body.error);
  const message =
    asString(error.message) ?? asString(body.error_description) ?? asString(body.error) ?? asString(body.message);
  if (message === undefined) return undefined;
  const names = [
    error.status,
    error.type,
    error.code,
    error.reason,
    // OAuth names its error here, and describes it beside it.
    body.error,
    body.error_subtype,
    asObject(error.details).error_code,
    ...asArray(error.details).map((detail) => asObject(detail).reason),
  ];
  const shape = body.formwork ? 'formwork' : error.type ? 'anthropic' : error.status ? 'google' : 'other';
  return {
    shape,
    message: message.slice(0, MAX_MESSAGE_LENGTH),
    codes: names.filter((name) => typeof name === 'string'),
    status: numberOf(error.code) ?? STATUS_OF_TYPE.get(error.type),
  };
}

/** Whether Google or Anthropic wrote it, and not Formwork, a gateway or a proxy. */
export const isFromApi = ({ shape }: ErrorBody): boolean => shape === 'google' || shape === 'anthropic';

/** Reads any of the error shapes, down to a page of HTML. */
export function readError(body: string): ErrorBody {
  const error = errorOf(readJson(body));
  if (error) return error;
  const start = body.slice(0, 4 * MAX_MESSAGE_LENGTH);
  const message = (/<title>([^<]*)/i.exec(start)?.[1] ?? start).replace(/\s+/g, ' ').trim();
  return { shape: 'other', message: message.slice(0, 300), codes: [] };
}
