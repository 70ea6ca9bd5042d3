import { isLaterModel } from '../api/models.ts';
import { toPointer } from '../json/pointer.ts';
import { checkRequest } from '../rules/check-request.ts';
import { schemasOf } from '../rules/inspect.ts';
import { requestContext } from '../rules/request-context.ts';
import type { Finding } from '../rules/rule.ts';
import type { Diagnosis } from './diagnosis.ts';
import type { Context } from './exchange.ts';

const TOO_COMPLEX = /Schema is too complex|grammar is too large|Grammar compilation timed out/i;
const OVER_BUDGET =
  /too many (?:optional parameters|parameters with union|strict tools)|maximum number of strict tools/i;
const SCHEMA_PREFIX =
  /^(?:(?:output_config\.format|output_format)\.schema\b|tools\.(\d+)\.(?:custom(?::|\.input_schema)|input_schema))[^:\s]*:? ?/;
const SCHEMA_WORDS =
  /^(?:For '\w+'|Invalid schema|Invalid JSON Schema|Schema (?:type|keyword)|Empty schema|External schema|References must|Array types must|[Pp]roperty '\w+' is not supported|Cannot apply a range quantifier|(?:Unsupported|Invalid) regex)/;

const SIMPLIFY =
  'Fit keeps every field, and leaves some to be checked afterwards. Otherwise use fewer strict tools, fewer optional and nullable properties and flatter nesting, or split the request.';
const NO_GRAMMAR = 'As far as is known, the 5.6 models compile no grammar, so one of them may take it.';

const API_STRICTER = 'Formwork’s checker saw no such error, so its rules are out of date here.';

export const errorsIn = ({ request, model, location }: Context): Finding[] =>
  checkRequest(request, { model: model || undefined, location }).filter(({ severity }) => severity === 'error');

function commonPrefixLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The finding whose predicted API message is closest to the real one, if any is close enough. */
function closest(findings: Finding[], message: string): Finding | undefined {
  const withoutPrefix = (words: string): string => words.replace(SCHEMA_PREFIX, '');
  const score = ({ apiMessage = '' }: Finding): number =>
    commonPrefixLength(withoutPrefix(apiMessage), withoutPrefix(message));
  const best = findings.reduce<Finding | undefined>(
    (winner, finding) => (!winner || score(finding) > score(winner) ? finding : winner),
    undefined,
  );
  return best && score(best) >= Math.min(35, withoutPrefix(message).length) ? best : undefined;
}

/** The API gives no path, so the place comes from the checker, or else from the keyword that the message names. */
function schemaRejected(message: string, context: Context): Diagnosis {
  const prefix = SCHEMA_PREFIX.exec(message);
  const tool = prefix?.[1];
  const documents = schemasOf(requestContext(context.request, context)).filter(
    ({ usage }) => !prefix || (tool === undefined ? usage.use === 'output' : usage.path[1] === Number(tool)),
  );
  const bases = documents.map(({ usage }) => toPointer(usage.path));
  const findings = checkRequest(context.request, context).filter(
    ({ pointer, severity }) => severity !== 'hint' && (!prefix || bases.some((base) => pointer.startsWith(base))),
  );
  const keyword =
    /(?:property|keyword) '([^']+)'|properties (\w+),/.exec(message)?.slice(1).find(Boolean) ??
    /\b(format|pattern)\b/.exec(message.replace(SCHEMA_PREFIX, ''))?.[1];
  const named = findings.filter(({ pointer }) => pointer.endsWith(`/${keyword}`));
  const finding = closest(named.length > 0 ? named : findings, message) ?? named[0];
  const site = keyword ? documents[0]?.sites.find(({ keys }) => keys.includes(keyword)) : undefined;
  const pointer = finding?.pointer ?? (site ? `${bases[0]}${site.pointer}${toPointer([keyword ?? ''])}` : bases[0]);
  const label =
    prefix && tool !== undefined
      ? `the schema of \`${documents[0]?.usage.label ?? `tool ${tool}`}\``
      : prefix
        ? 'the output schema'
        : 'a schema';
  return {
    kind: 'schema-rejected',
    cause: OVER_BUDGET.test(message) ? 'over-budget' : undefined,
    title: OVER_BUDGET.test(message) ? 'The schemas are over one of the API’s limits' : `The API rejected ${label}`,
    remedy: finding?.message ?? 'Change the part that the message names.',
    disagreement: finding?.severity === 'error' ? undefined : API_STRICTER,
    actions: pointer === undefined ? [] : [{ type: 'show', pointer }],
  };
}

/** The diagnosis of a request that the model's API itself refused. */
export function rejected(message: string, context: Context): Diagnosis {
  if (TOO_COMPLEX.test(message)) {
    return {
      kind: 'too-complex',
      title: 'The schemas are too complex to compile',
      detail: 'The API has a complexity limit that it does not disclose, and it does not say which part went over.',
      remedy: isLaterModel(context.model) ? SIMPLIFY : `${SIMPLIFY} ${NO_GRAMMAR}`,
      actions: [{ type: 'fit' }, { type: 'narrow' }],
    };
  }
  if (
    /^(?:output_config(?:\.format)?|tools\.\d+\.(?:custom\.)?strict): Extra inputs|does not support (?:output format|strict tools)/.test(
      message,
    )
  ) {
    const remedy = 'Use Claude 4.5 or later, and check that no gateway in between is out of date.';
    return {
      kind: 'feature-unavailable',
      title: 'This model or endpoint has no structured outputs',
      remedy,
      actions: [{ type: 'check-setup' }],
    };
  }
  if (SCHEMA_PREFIX.test(message) || SCHEMA_WORDS.test(message) || OVER_BUDGET.test(message))
    return schemaRejected(message, context);
  if (/Invalid `?signature`? in `?thinking/.test(message)) {
    const detail = 'A thinking block is bound to the system prompt, the tools and the messages before it.';
    return {
      kind: 'bad-request',
      cause: 'stale-thinking',
      title: 'A thinking block no longer fits this conversation',
      detail,
      remedy: 'Send the conversation without its thinking blocks.',
      actions: [{ type: 'drop-thinking' }],
    };
  }
  if (/structured-outputs-[\d-]+.*anthropic-beta/.test(message)) {
    return {
      kind: 'bad-request',
      cause: 'beta-header',
      title: 'The old beta header was refused',
      remedy: 'Structured outputs need no `anthropic-beta` header. Remove it, and use `output_config.format`.',
    };
  }
  if (/prompt is too long/i.test(message)) {
    return {
      kind: 'bad-request',
      cause: 'prompt-too-long',
      title: 'The prompt does not fit the context window',
      remedy: 'Shorten the messages or attachments.',
    };
  }
  const errors = errorsIn(context);
  const finding = closest(errors, message) ?? errors[0];
  return {
    kind: 'bad-request',
    title: 'The API rejected the request',
    remedy: finding?.message ?? 'Change the field that the message names.',
    disagreement: finding ? undefined : API_STRICTER,
  };
}
