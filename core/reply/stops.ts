import { DEFAULT_MAX_TOKENS, findModel, isLaterModel } from '../api/models.ts';
import { parseJson } from '../json/parse.ts';
import { asObject, asString, type JsonObject, numberOf } from '../json/value.ts';
import { pointerOf } from '../rules/budgets.ts';
import { schemasOf } from '../rules/inspect.ts';
import { requestContext } from '../rules/request-context.ts';
import { asksForReasoning } from '../rules/schema/reasoning-field.ts';
import { formatNumber, placeName } from '../wording.ts';
import { partialAnswer } from './answer.ts';
import { type Content, usageOf } from './content.ts';
import { type Diagnosis, resend } from './diagnosis.ts';
import type { Context } from './exchange.ts';
import { type Repetition, repetitionIn } from './repetition.ts';

type PartialReply = Pick<Diagnosis, 'output' | 'calls' | 'text'> & { where: string };

/** What had arrived when the turn ended early, and where that was. */
export function partialOf({ json, calls: written, text }: Content): PartialReply {
  const calls = written.map(({ id, name, json: input }) => ({ id, name, ...partialAnswer(input) }));
  const isJson = json !== undefined && parseJson(json).error?.cause !== 'syntax';
  const output = isJson ? partialAnswer(json) : undefined;
  const last = calls.at(-1);
  const cutAt = (last ?? output)?.cutAt;
  const inside = [cutAt && placeName(cutAt), last && `the call to \`${last.name}\``].filter(Boolean).join(' of ');
  return { output, calls: last && calls, text: isJson ? text : (json ?? text), where: inside && `, inside ${inside}` };
}

const MAX_QUOTE_LENGTH = 60;

function looped({ unit, times }: Repetition, content: Content): Diagnosis {
  const { where, ...partial } = partialOf(content);
  const quote = JSON.stringify(unit.slice(0, MAX_QUOTE_LENGTH).replaceAll('`', "'"));
  return {
    kind: 'truncated',
    cause: 'repetition',
    title: `Repeated itself until max_tokens${where}`,
    detail: `It wrote \`${quote}${unit.length > MAX_QUOTE_LENGTH ? '…' : ''}\` ${formatNumber(times)} times in a row.`,
    remedy:
      'More tokens would only make the loop longer. Send it again, and if it repeats, say in the prompt where to stop.',
    actions: resend,
    ...partial,
  };
}

function truncated(message: JsonObject, content: Content, { request, model }: Context): Diagnosis {
  const { where, ...partial } = partialOf(content);
  const limit = numberOf(request.max_tokens) ?? 0;
  const usage = usageOf(message);
  const most = findModel(model)?.maxOutput ?? Number.POSITIVE_INFINITY;
  const isBlank = !partial.output && !partial.calls && !partial.text;
  const more = Math.min(Math.max(limit * 2, isBlank || usage?.thinking ? DEFAULT_MAX_TOKENS : 2048), most);
  const details = [
    usage?.thinking
      ? `Thinking took ${formatNumber(usage.thinking)} of the ${formatNumber(usage.output)} output tokens.`
      : isBlank && 'The tokens ran out before the answer began; thinking counts toward the same limit.',
    isLaterModel(model) &&
      'On this model, output that is never returned counts too, so allow about twice what you expect.',
    !isBlank && 'What arrived is incomplete and must not be used.',
  ];
  return {
    kind: 'truncated',
    title: `Cut off at max_tokens${where}`,
    detail: details.filter(Boolean).join(' '),
    remedy:
      more > limit
        ? 'Raise `max_tokens`, lower the effort, or ask for less.'
        : 'This is the model’s own limit. Lower the effort, or split the work.',
    actions: more > limit ? [{ type: 'more-tokens', maxTokens: more }] : [],
    ...partial,
  };
}

function refused(message: JsonObject, { request, model }: Context): Diagnosis {
  const details = asObject(message.stop_details);
  const category = asString(details.category);
  const fields = schemasOf(requestContext(request, { model })).flatMap((document) =>
    document.sites.filter(asksForReasoning).map((site) => ({ document, site })),
  );
  const field = category === 'reasoning_extraction' || !category ? fields[0] : undefined;
  const general =
    category === 'reasoning_extraction'
      ? 'Ask for a short explanation rather than the model’s reasoning.'
      : 'Reword the request, or try another model.';
  return {
    kind: 'refusal',
    cause: category,
    title: category ? `The model refused (category \`${category}\`)` : 'The model refused',
    detail: usageOf(message)?.unbilled
      ? 'This refusal is not billed.'
      : 'The tokens are billed. Anything written before the refusal is discarded here, and can be seen in the Raw tab.',
    apiMessage: asString(details.explanation),
    remedy: field
      ? `The field \`${field.site.name}\` asks for the model’s reasoning, which may be the cause. Ask for a short explanation instead.`
      : general,
    actions: field && [{ type: 'show', pointer: pointerOf(field) }],
    text: undefined,
  };
}

/** The diagnosis of a turn that did not end normally. */
export function stoppedEarly(message: JsonObject, content: Content, context: Context): Diagnosis {
  const reason = asString(message.stop_reason);
  if (reason === 'max_tokens') {
    const repetition = repetitionIn(content);
    return repetition ? looped(repetition, content) : truncated(message, content, context);
  }
  if (reason === 'refusal') return refused(message, context);
  if (reason === 'schema_enforcement_failed') {
    return {
      kind: 'enforcement-failed',
      title: 'The model could not follow the schema',
      detail: 'The reply is discarded: run none of its tools and keep it out of the conversation.',
      remedy: 'Send it again. If it repeats, check that the prompt asks for something the schema can hold.',
      actions: resend,
      text: undefined,
    };
  }
  const { where, ...partial } = partialOf(content);
  switch (reason) {
    case 'model_context_window_exceeded':
      return {
        kind: 'context-full',
        title: `The context window filled up${where}`,
        remedy: 'Shorten the messages or attachments. A higher `max_tokens` does not help.',
        ...partial,
      };
    case 'stop_sequence':
      return {
        kind: 'stopped',
        title: `Stopped at the sequence \`${JSON.stringify(message.stop_sequence ?? '')}\`${where}`,
        remedy:
          'A stop sequence also ends the answer inside a JSON string. Remove it, or choose one that cannot occur there.',
        actions: [{ type: 'drop-stop-sequences' }],
        ...partial,
      };
    case 'pause_turn':
      return {
        kind: 'paused',
        title: 'The turn is paused',
        detail: 'A server tool is taking long, and the answer is not there yet.',
        remedy: 'Send the turn back as it is to let it continue.',
        actions: [{ type: 'continue' }],
        ...partial,
      };
    default:
      return {
        kind: 'stopped',
        cause: 'unknown-reason',
        title: reason
          ? `Stopped for a reason that Formwork does not know: \`${reason}\``
          : 'Stopped without giving a reason',
        remedy: 'Treat the output as incomplete, and look the reason up in the API’s reference.',
        actions: resend,
        ...partial,
      };
  }
}
