import { optionalLimit } from './budget/optional-limit.ts';
import { strictToolLimit } from './budget/strict-tool-limit.ts';
import { tooComplex } from './budget/too-complex.ts';
import { unionLimit } from './budget/union-limit.ts';
import { apiVersion } from './request/api-version.ts';
import { attachment } from './request/attachment.ts';
import { beta } from './request/beta.ts';
import { cacheControl } from './request/cache-control.ts';
import { citations } from './request/citations.ts';
import { deferredTools } from './request/deferred-tools.ts';
import { effort } from './request/effort.ts';
import { foreignField } from './request/foreign-field.ts';
import { maxTokens } from './request/max-tokens.ts';
import { modelLocation } from './request/model-location.ts';
import { modelSupport } from './request/model-support.ts';
import { outputFormat } from './request/output-format.ts';
import { prefill } from './request/prefill.ts';
import { requestShape } from './request/request-shape.ts';
import { sampling } from './request/sampling.ts';
import { systemMessage } from './request/system-message.ts';
import { thinking } from './request/thinking.ts';
import { toolChoice } from './request/tool-choice.ts';
import { toolName } from './request/tool-name.ts';
import { toolResult } from './request/tool-result.ts';
import { vertexFeature } from './request/vertex-feature.ts';
import type { BudgetRule, RequestRule, RuleInfo, SchemaRule } from './rule.ts';
import { allOf } from './schema/all-of.ts';
import { arrayItems } from './schema/array-items.ts';
import { emptyObject } from './schema/empty-object.ts';
import { enumCase } from './schema/enum-case.ts';
import { enumValues } from './schema/enum-values.ts';
import { invalidSchema } from './schema/invalid-schema.ts';
import { map } from './schema/map.ts';
import { nullableEnum } from './schema/nullable-enum.ts';
import { oneOf } from './schema/one-of.ts';
import { openObject } from './schema/open-object.ts';
import { openaiWrapper } from './schema/openai-wrapper.ts';
import { optionalOrder } from './schema/optional-order.ts';
import { optionalProperty } from './schema/optional-property.ts';
import { reasoningField } from './schema/reasoning-field.ts';
import { recursion } from './schema/recursion.ts';
import { reference } from './schema/reference.ts';
import { referenceSiblings } from './schema/reference-siblings.ts';
import { requiredUnknown } from './schema/required-unknown.ts';
import { rootReference } from './schema/root-reference.ts';
import { stringLength } from './schema/string-length.ts';
import { toolPropertyKey } from './schema/tool-property-key.ts';
import { toolRoot } from './schema/tool-root.ts';
import { trailingText } from './schema/trailing-text.ts';
import { tuple } from './schema/tuple.ts';
import { unanchoredPattern } from './schema/unanchored-pattern.ts';
import { unionSiblings } from './schema/union-siblings.ts';
import { unknownKeyword } from './schema/unknown-keyword.ts';
import { unsupportedConstraint } from './schema/unsupported-constraint.ts';
import { unsupportedFormat } from './schema/unsupported-format.ts';
import { unsupportedPattern } from './schema/unsupported-pattern.ts';
import { untyped } from './schema/untyped.ts';
import { verdictOrder } from './schema/verdict-order.ts';
import { duplicateKey } from './text/duplicate-key.ts';
import { limit } from './text/limit.ts';
import { syntax } from './text/syntax.ts';

export const TEXT_RULES: readonly RuleInfo[] = [syntax, limit, duplicateKey];

export const SCHEMA_RULES: readonly SchemaRule[] = [
  invalidSchema,
  openaiWrapper,
  toolRoot,
  toolPropertyKey,
  reference,
  recursion,
  rootReference,
  referenceSiblings,
  untyped,
  openObject,
  map,
  tuple,
  unsupportedConstraint,
  stringLength,
  unsupportedFormat,
  unsupportedPattern,
  unanchoredPattern,
  oneOf,
  unionSiblings,
  allOf,
  enumValues,
  nullableEnum,
  unknownKeyword,
  emptyObject,
  enumCase,
  optionalOrder,
  requiredUnknown,
  reasoningField,
  verdictOrder,
  optionalProperty,
  arrayItems,
  trailingText,
];

export const BUDGET_RULES: readonly BudgetRule[] = [strictToolLimit, optionalLimit, unionLimit, tooComplex];

export const REQUEST_RULES: readonly RequestRule[] = [
  modelLocation,
  modelSupport,
  apiVersion,
  beta,
  requestShape,
  systemMessage,
  foreignField,
  outputFormat,
  maxTokens,
  prefill,
  citations,
  toolChoice,
  toolName,
  toolResult,
  deferredTools,
  thinking,
  effort,
  sampling,
  attachment,
  cacheControl,
  vertexFeature,
];
