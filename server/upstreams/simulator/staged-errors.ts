import { vertexOrigin } from '../../../core/api/endpoint.ts';
import { undatedId } from '../../../core/api/models.ts';
import type { Scenario } from '../../../core/api/scenarios.ts';
import type { Failure } from '../../failure.ts';
import { credentialsExpired } from '../google-credentials.ts';
import { unreachable } from '../post.ts';
import { anthropicError, type Document, googleError, invalidRequest, modelResource, PROJECT_NUMBER } from './errors.ts';
import type { Scene } from './scene.ts';

export const ownFailure = ({ status, envelope }: Failure): Document => ({ status, body: envelope });

function policyViolation(scene: Scene, constraint: string, subject: string, action: string): Document {
  const model = undatedId(scene.model);
  return googleError(
    scene,
    'FAILED_PRECONDITION',
    `Organization Policy constraint constraints/vertexai.${constraint} violated for \`projects/${PROJECT_NUMBER}\` attempting to use a disallowed ${subject} ${model}. Please contact your organization administrator to fix this violation by adding \`publishers/anthropic/models/${model}:${action}\` to the allowed values.`,
  );
}

function apiDisabled(scene: Scene): Document {
  const page = `https://console.developers.google.com/apis/api/aiplatform.googleapis.com/overview?project=${PROJECT_NUMBER}`;
  return googleError(
    scene,
    'PERMISSION_DENIED',
    `Agent Platform API has not been used in project ${PROJECT_NUMBER} before or it is disabled. Enable it by visiting ${page} then retry.`,
    [{ '@type': 'type.googleapis.com/google.rpc.ErrorInfo', reason: 'SERVICE_DISABLED', domain: 'googleapis.com' }],
  );
}

function quotaExceeded(scene: Scene): Document {
  const metric = `${scene.location === 'global' ? 'global_' : ''}online_prediction_requests_per_base_model`;
  return googleError(
    scene,
    'RESOURCE_EXHAUSTED',
    `Quota exceeded for aiplatform.googleapis.com/${metric} with base model: anthropic-${scene.model.replace(/-\d.*/, '')}. Please submit a quota increase request.`,
  );
}

/** The scenarios that are failures, each in the shape and the words in which it has been seen. */
export const STAGED_ERRORS = {
  'schema-rejected': (scene) =>
    invalidRequest(
      scene,
      `${scene.schema === undefined && scene.tools.length > 0 ? 'tools.0.custom' : 'output_config.format.schema'}: For 'object' type, 'additionalProperties' must be explicitly set to false`,
    ),
  'too-complex': (scene) => invalidRequest(scene, 'Schema is too complex for compilation.'),
  'bad-request': (scene) => invalidRequest(scene, 'anthropic_version: Field required'),
  'feature-unavailable': (scene) => invalidRequest(scene, 'output_config.format: Extra inputs are not permitted'),
  'org-policy': (scene) =>
    policyViolation(
      scene,
      'allowedPartnerModelFeatures',
      'feature structured_outputs for Partner model',
      'structured_outputs',
    ),
  'allowed-models': (scene) => policyViolation(scene, 'allowedModels', 'Gen AI model', 'predict'),
  'model-unavailable': (scene) =>
    googleError(
      scene,
      'NOT_FOUND',
      `Publisher Model \`${modelResource(scene)}\` was not found or your project does not have access to it.`,
    ),
  'data-sharing': (scene) =>
    googleError(
      scene,
      'PERMISSION_DENIED',
      "Access to this model requires data sharing to be enabled for publisher 'anthropic'. Please set `PublisherModelConfig.data_sharing_enabled_provider` to 'anthropic' via the setPublisherModelConfig API to use this model.",
    ),
  permission: (scene) =>
    googleError(
      scene,
      'PERMISSION_DENIED',
      `Permission 'aiplatform.endpoints.predict' denied on resource '//aiplatform.googleapis.com/${modelResource(scene)}' (or it may not exist).`,
    ),
  'api-disabled': apiDisabled,
  credentials: (scene) =>
    googleError(
      scene,
      'UNAUTHENTICATED',
      'Request had invalid authentication credentials. Expected OAuth 2 access token, login cookie or other valid authentication credential.',
    ),
  'credentials-expired': () => ownFailure(credentialsExpired()),
  quota: quotaExceeded,
  overloaded: (scene) => anthropicError(scene, 529, 'overloaded_error', 'Overloaded'),
  capacity: (scene) => googleError(scene, 'RESOURCE_EXHAUSTED', 'Resource exhausted, please try again later.'),
  unreachable: ({ location }) => ownFailure(unreachable(vertexOrigin(location), 'ENOTFOUND')),
  unknown: (scene) => googleError(scene, 'CANCELLED', 'The operation was cancelled.'),
} satisfies Partial<Record<Scenario, (scene: Scene) => Document>>;

export type ErrorOutcome = keyof typeof STAGED_ERRORS;

export const isErrorOutcome = (scenario: Scenario): scenario is ErrorOutcome => scenario in STAGED_ERRORS;
