import { readJson } from '../json/parse.ts';
import { readPasted } from '../reply/pasted.ts';
import type { Reply } from './found.ts';
import { isSourceCode } from './unsupported.ts';

const STACK = /^(?:Traceback \(most recent call last\)|\s+at .*:\d+:\d+\)?\r?$)/m;
/** How an error or a reply starts, if it is all that the text holds. */
const BODY = /^\s*\[?\s*\{\s*["'](?:type|error|id|model|content)["']/;

/** An error or a reply from the API. A program or a document that has schemas of its own may merely quote one. */
export function readReply(text: string, hasSchemas: boolean, fileName?: string): Reply | undefined {
  if (hasSchemas && !BODY.test(text)) return undefined;
  // A snapshot holds replies, and one that is damaged must be named as that.
  if (/"formwork"\s*:\s*"snapshot"/.test(text)) return undefined;
  if (isSourceCode(text, fileName) && !STACK.test(text) && !BODY.test(text)) return undefined;
  // A schema with a syntax error is not a log, whatever its descriptions say.
  if (/^\s*\{/.test(text) && /"properties"\s*:/.test(text) && readJson(text) === undefined) return undefined;
  const pasted = readPasted(text);
  if (!pasted) return undefined;
  const what = pasted.status === 200 ? 'a reply' : 'an error';
  return { kind: 'reply', text, message: `This is ${what} from the API, not a schema.` };
}
