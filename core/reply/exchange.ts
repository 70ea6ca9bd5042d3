import type { JsonObject } from '../json/value.ts';
import type { AnswerReader } from '../schema/validate/answer-reader.ts';

export type Exchange = {
  /** The request body, parsed or as text. */
  request: unknown;
  status: number;
  /** JSON, an event stream or anything else. */
  body: string;
  /** What only the URL says. Remedies are more exact with them. */
  model?: string;
  location?: string;
  project?: string;
};

/** An exchange with its request parsed, and a way to read each schema's answers. No tool name means the output. */
export type Context = Omit<Exchange, 'request' | 'model'> & {
  request: JsonObject;
  model: string;
  /** Leaves out `disagreement`, for which the whole request is checked. */
  skipsChecker?: boolean;
  readerFor: (tool?: string) => AnswerReader | undefined;
};
