import { vertexOrigin } from '../../../core/api/endpoint.ts';
import { undatedId } from '../../../core/api/models.ts';
import type { Scenario } from '../../../core/api/scenarios.ts';
import type { Failure } from '../../failure.ts';
import { credentialsExpired } from '../google-credentials.ts';
import { unreachable } from '../post.ts';
import {
  anthropicError,
  googleError,
  invalidRequest,
  type JsonReply,
  modelResource,
  PROJECT_NUMBER,
} from './errors.ts';
import type { ParsedRequest } from './request.ts';

export const ownFailure = ({ status, envelope }: Failure): JsonReply => ({ status, body: envelope });

function policyViolation(request: ParsedRequest, constraint: string, subject: string, action: string): JsonReply {
  const model = undatedId(request.model);
  return googleError(
    request,
    'FAILED_PRECONDITION',
    `Organization Policy constraint constraints/vertexai.${constraint} violated for \`projects/${PROJECT_NUMBER}\` attempting to use a disallowed ${subject} ${model}. Please contact your organization administrator to fix this violation by adding \`publishers/anthropic/models/${model}:${action}\` to the allowed values.`,
  );
}

function apiDisabled(request: ParsedRequest): JsonReply {
  const page = `https://console.developers.google.com/apis/api/aiplatform.googleapis.com/overview?project=${PROJECT_NUMBER}`;
  return googleError(
    request,
    'PERMISSION_DENIED',
    `Agent Platform API has not been used in project ${PROJECT_NUMBER} before or it is disabled. Enable it by visiting ${page} then retry.`,
    [{ '@type': 'type.googleapis.com/google.rpc.ErrorInfo', reason: 'SERVICE_DISABLED', domain: 'googleapis.com' }],
  );
}

function quotaExceeded(request: ParsedRequest): JsonReply {
  const metric = `${request.location === 'global' ? 'global_' : ''}online_prediction_requests_per_base_model`;
  return googleError(
    request,
    'RESOURCE_EXHAUSTED',
    `Quota exceeded for aiplatform.googleapis.com/${metric} with base model: anthropic-${request.model.replace(/-\d.*/, '')}. Please submit a quota increase request.`,
  );
}

/** The scenarios that are failures, with the error bodies that the real API has been seen to send. */
export const ERROR_SCENARIOS = {
  'schema-rejected': (request) =>
    invalidRequest(
      request,
      `${request.schema === undefined && request.tools.length > 0 ? 'tools.0.custom' : 'output_config.format.schema'}: For 'object' type, 'additionalProperties' must be explicitly set to false`,
    ),
  'too-complex': (request) => invalidRequest(request, 'Schema is too complex for compilation.'),
  'bad-request': (request) => invalidRequest(request, 'anthropic_version: Field required'),
  'feature-unavailable': (request) => invalidRequest(request, 'output_config.format: Extra inputs are not permitted'),
  'org-policy': (request) =>
    policyViolation(
      request,
      'allowedPartnerModelFeatures',
      'feature structured_outputs for Partner model',
      'structured_outputs',
    ),
  'allowed-models': (request) => policyViolation(request, 'allowedModels', 'Gen AI model', 'predict'),
  'model-unavailable': (request) =>
    googleError(
      request,
      'NOT_FOUND',
      `Publisher Model \`${modelResource(request)}\` was not found or your project does not have access to it.`,
    ),
  'data-sharing': (request) =>
    googleError(
      request,
      'PERMISSION_DENIED',
      "Access to this model requires data sharing to be enabled for publisher 'anthropic'. Please set `PublisherModelConfig.data_sharing_enabled_provider` to 'anthropic' via the setPublisherModelConfig API to use this model.",
    ),
  permission: (request) =>
    googleError(
      request,
      'PERMISSION_DENIED',
      `Permission 'aiplatform.endpoints.predict' denied on resource '//aiplatform.googleapis.com/${modelResource(request)}' (or it may not exist).`,
    ),
  'api-disabled': apiDisabled,
  credentials: (request) =>
    googleError(
      request,
      'UNAUTHENTICATED',
      'Request had invalid authentication credentials. Expected OAuth 2 access token, login cookie or other valid authentication credential.',
    ),
  'credentials-expired': () => ownFailure(credentialsExpired()),
  quota: quotaExceeded,
  overloaded: (request) => anthropicError(request, 529, 'overloaded_error', 'Overloaded'),
  capacity: (request) => googleError(request, 'RESOURCE_EXHAUSTED', 'Resource exhausted, please try again later.'),
  unreachable: ({ location }) => ownFailure(unreachable(vertexOrigin(location), 'ENOTFOUND')),
  unknown: (request) => googleError(request, 'CANCELLED', 'The operation was cancelled.'),
} satisfies Partial<Record<Scenario, (request: ParsedRequest) => JsonReply>>;

export type ErrorScenario = keyof typeof ERROR_SCENARIOS;

export const isErrorScenario = (scenario: Scenario): scenario is ErrorScenario => scenario in ERROR_SCENARIOS;
