import { PROJECT_PLACEHOLDER } from '../api/describe.ts';
import { isLocation, isModelId, vertexOrigin } from '../api/endpoint.ts';
import { DEFAULT_LOCATION, DEFAULT_MODEL, findModel, undatedId } from '../api/models.ts';
import { type Action, type Diagnosis, rateLimited, resend } from './diagnosis.ts';
import type { ErrorBody } from './error-body.ts';
import type { Context } from './exchange.ts';

/** Failures that come from how the Google Cloud project is set up, each with its fix. */

const CONSOLE = 'https://console.cloud.google.com';
export const LOGIN = 'gcloud auth application-default login';

/** Names that go into commands and links. They may come from the reply, so they are validated first. */
type Names = { project: string; model: string; location: string };

export function namesIn(message: string, context: Context): Names {
  const project = context.project ?? /projects?[/ ]`?([a-z0-9][\w.:-]*\w)/.exec(message)?.[1] ?? '';
  const model = /publishers\/\w+\/models\/([\w.@-]+)/.exec(message)?.[1] ?? context.model;
  return {
    project: /^[a-z0-9][\w.:-]*$/.test(project) ? project : PROJECT_PLACEHOLDER,
    model: isModelId(model) ? undatedId(model) : 'MODEL',
    location: context.location && isLocation(context.location) ? context.location : DEFAULT_LOCATION,
  };
}

function blockedBy(feature: string): Pick<Diagnosis, 'title' | 'detail'> {
  const byDefault = 'off by default in every project that belongs to an organisation';
  switch (feature) {
    case 'predict':
      return {
        title: 'An organisation policy does not allow this model',
        detail: 'The policy lists each allowed model singly.',
      };
    case 'structured_outputs':
      return {
        title: 'An organisation policy blocks structured outputs',
        detail: `They are ${byDefault}. This covers strict tools too.`,
      };
    case 'web_search':
      return {
        title: 'An organisation policy blocks web search',
        detail: `It is ${byDefault}. Without the web search tool, the request does not need it.`,
      };
    default:
      return { title: `An organisation policy blocks the feature \`${feature}\`` };
  }
}

export function orgPolicy(message: string, { project, model }: Names): Diagnosis {
  const blocksModel = message.includes('vertexai.allowedModels');
  const constraint = blocksModel ? 'vertexai.allowedModels' : 'vertexai.allowedPartnerModelFeatures';
  const named = /(?:disallowed feature |\/models\/[\w.@-]+:)(\w+)/.exec(message)?.[1];
  const feature = blocksModel ? 'predict' : (named ?? 'structured_outputs');
  const value = `publishers/anthropic/models/${model}:${feature}`;
  return {
    kind: 'org-policy',
    cause: constraint,
    ...blockedBy(feature),
    remedy: `Someone with \`roles/orgpolicy.policyAdmin\` must add \`${value}\` to \`${constraint}\`.`,
    policy: { constraint, value, project },
    actions: resend,
  };
}

export function modelUnavailable(error: ErrorBody, { project, model }: Names, context: Context): Diagnosis {
  const base = { kind: 'model-unavailable' } as const;
  const { location = DEFAULT_LOCATION } = context;
  const elsewhere: Action[] = location === DEFAULT_LOCATION ? [] : [{ type: 'use', location: DEFAULT_LOCATION }];
  if (error.message.includes('not servable'))
    return {
      ...base,
      cause: 'location',
      title: 'This location does not serve the model',
      remedy: 'Use `global`, which serves every model.',
      actions: elsewhere,
    };
  if (error.shape === 'other')
    return {
      ...base,
      cause: 'endpoint',
      title: 'Nothing answers at this address',
      remedy: 'Check the location and, if it is set, `FORMWORK_VERTEX_URL`.',
      actions: elsewhere,
    };
  if (error.shape === 'anthropic')
    return { ...base, cause: 'not-found', title: 'The API does not know this model', remedy: 'Check the model’s id.' };
  if (error.message.includes('publishers/google/'))
    return {
      ...base,
      cause: 'publisher',
      title: 'The URL names the wrong publisher',
      remedy: 'Call `publishers/anthropic` with `:rawPredict`.',
    };
  const id = findModel(model)?.id;
  return {
    ...base,
    cause: 'not-found',
    title: 'The project cannot use this model',
    remedy: 'Enable it in Model Garden, and check its id and the location.',
    link: {
      label: 'Open it in Model Garden',
      url: `${CONSOLE}/vertex-ai/publishers/anthropic/model-garden/${model}?project=${project}`,
    },
    actions: [
      ...(id && context.model && id !== context.model ? [{ type: 'use', model: id } as const] : []),
      ...elsewhere,
      ...resend,
    ],
  };
}

function dataSharing({ project, model, location }: Names): Diagnosis {
  const resource = `projects/${project}/locations/${location}/publishers/anthropic/models/${model}`;
  // Without the mask the whole configuration would be replaced, request logging included.
  const body = {
    publisherModelConfig: { dataSharingEnabledProvider: 'ANTHROPIC' },
    updateMask: 'dataSharingEnabledProvider',
  };
  const command = [
    `curl -X POST '${vertexOrigin(location)}/v1beta1/${resource}:setPublisherModelConfig'`,
    '-H "Authorization: Bearer $(gcloud auth print-access-token)"',
    "-H 'Content-Type: application/json'",
    `-d '${JSON.stringify(body)}'`,
  ];
  return {
    kind: 'data-sharing',
    title: 'This model needs data sharing with Anthropic',
    remedy:
      'Use a model that needs none, or turn it on with this command, which shares prompts and replies for 30 days.',
    commands: [command.join(' ')],
    actions: model === DEFAULT_MODEL ? resend : [{ type: 'use', model: DEFAULT_MODEL }, ...resend],
  };
}

function servicePerimeter(message: string): Diagnosis {
  const id = /vpcServiceControlsUniqueIdentifier: ?([\w-]+)/.exec(message)?.[1];
  return {
    kind: 'permission',
    cause: 'service-perimeter',
    title: 'A service perimeter blocks the request',
    detail: 'This is VPC Service Controls, and no role changes it.',
    remedy: `Run Formwork inside the perimeter, or ask its administrator to let the call in${id ? `, quoting \`${id}\`` : ''}.`,
  };
}

function wrongQuotaProject(message: string, project: string): Diagnosis {
  const named = /to use project ([a-z0-9][\w.:-]*\w)/.exec(message)?.[1];
  return {
    kind: 'credentials',
    cause: 'quota-project',
    title: `The account may not use ${named ? `\`${named}\` as its` : 'its'} quota project`,
    remedy:
      'Set another, or get `roles/serviceusage.serviceUsageConsumer` on that one. If `GOOGLE_CLOUD_QUOTA_PROJECT` is set, it wins over the first command.',
    commands: [
      `gcloud auth application-default set-quota-project ${project}`,
      `gcloud projects add-iam-policy-binding ${named ?? 'QUOTA_PROJECT'} --member=user:YOUR_EMAIL --role=roles/serviceusage.serviceUsageConsumer`,
    ],
    actions: resend,
  };
}

export function forbidden({ message, codes, shape }: ErrorBody, names: Names): Diagnosis {
  const { project } = names;
  if (message.includes('data sharing')) return dataSharing(names);
  if (codes.includes('SECURITY_POLICY_VIOLATED') || message.includes('vpcServiceControlsUniqueIdentifier'))
    return servicePerimeter(message);
  if (codes.includes('USER_PROJECT_DENIED') || message.includes('required permission to use project'))
    return wrongQuotaProject(message, project);
  // Google gives this one the reason SERVICE_DISABLED too, though enabling the API does not fix it.
  if (message.includes('requires a quota project')) {
    const commands = [`gcloud auth application-default set-quota-project ${project}`];
    return {
      kind: 'credentials',
      cause: 'quota-project',
      title: 'The credentials name no quota project',
      remedy: 'Set one, then run it again.',
      commands,
    };
  }
  if (codes.includes('SERVICE_DISABLED') || message.includes('has not been used in project')) {
    const commands = [`gcloud services enable aiplatform.googleapis.com --project=${project}`];
    return {
      kind: 'api-disabled',
      title: 'The Vertex AI API is off in this project',
      remedy: 'Enable it, and allow a few minutes.',
      commands,
      actions: resend,
    };
  }
  if (codes.includes('BILLING_DISABLED'))
    return {
      kind: 'permission',
      cause: 'billing',
      title: 'The project has no billing account',
      remedy: 'Link one.',
      link: { label: 'Open billing', url: `${CONSOLE}/billing/linkedaccount?project=${project}` },
    };
  if (codes.includes('CONSUMER_INVALID'))
    return {
      kind: 'permission',
      cause: 'project',
      title: 'Google does not know this project',
      remedy: 'Check `FORMWORK_PROJECT`: it takes the project’s id, not its name.',
      commands: ['gcloud projects list'],
    };
  if (shape !== 'google')
    return {
      kind: 'permission',
      title: 'Access was denied',
      remedy: 'Check what the key, or a gateway in between, may use.',
    };
  const commands = [
    `gcloud projects add-iam-policy-binding ${project} --member=user:YOUR_EMAIL --role=roles/aiplatform.user`,
  ];
  return {
    kind: 'permission',
    title: 'The account may not call models in this project',
    remedy: 'Grant it `roles/aiplatform.user`, and check the project’s id.',
    commands,
    actions: resend,
  };
}

export function throttled({ message, codes, shape }: ErrorBody, { project }: Names): Diagnosis {
  if (codes.includes('schema_compilation_rate_limit_exceeded'))
    return rateLimited(
      'Too many new schemas in a short time',
      'Wait as long as `retry-after` says. A compiled schema is kept for 24 hours.',
    );
  if (shape === 'other' && !/Quota exceeded|Resource.exhausted|Provisioned Throughput/i.test(message))
    return rateLimited('Over the rate limit of a gateway or proxy', 'Wait a moment, or as long as `retry-after` says.');
  if (shape === 'anthropic') return rateLimited('Over the account’s rate limit');
  if (!/Quota exceeded/i.test(message))
    return {
      kind: 'overloaded',
      cause: 'capacity',
      title: 'No capacity at the moment',
      detail: 'This is a temporary overload, not your quota.',
      remedy: 'Send it again shortly. `global` has the most capacity.',
      actions: resend,
    };
  return {
    kind: 'quota',
    cause: 'exceeded',
    title: 'The project’s quota for this model is exceeded',
    detail: 'A new project often has a quota of zero. If no call has succeeded yet, sending it again will not help.',
    remedy: 'Ask for more quota for this model and location.',
    link: {
      label: 'Open the quotas',
      url: `${CONSOLE}/iam-admin/quotas?project=${project}&service=aiplatform.googleapis.com`,
    },
    actions: resend,
  };
}
