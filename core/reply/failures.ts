import { PROJECT_PLACEHOLDER } from '../request/describe.ts';
import { isModelId } from '../request/endpoint.ts';
import { DEFAULT_LOCATION, DEFAULT_MODEL, findModel, undatedId } from '../request/models.ts';
import type { Action, Diagnosis } from './diagnosis.ts';
import type { ErrorBody } from './error-body.ts';
import type { Context } from './exchange.ts';
import { rejected } from './rejection.ts';

const CONSOLE = 'https://console.cloud.google.com';
const LOGIN = 'gcloud auth application-default login';
const resend: Action[] = [{ type: 'resend' }];

/** Names that go into commands and links. They may come from the reply, so only plain ones pass. */
type Names = { project: string; model: string };

function namesIn(message: string, context: Context): Names {
  const project = context.project ?? /projects?[/ ]`?([a-z0-9][\w.:-]*\w)/.exec(message)?.[1] ?? '';
  const model = /publishers\/\w+\/models\/([\w.@-]+)/.exec(message)?.[1] ?? context.model;
  return {
    project: /^[a-z0-9][\w.:-]*$/.test(project) ? project : PROJECT_PLACEHOLDER,
    model: isModelId(model) ? undatedId(model) : 'MODEL',
  };
}

function ownFailure({ codes: [code], message }: ErrorBody): Diagnosis {
  const said = { cause: code, detail: message, apiMessage: undefined };
  switch (code) {
    case 'credentials-missing':
      return {
        ...said,
        kind: 'credentials',
        cause: 'missing',
        title: 'The server has no Google credentials',
        remedy: 'Sign in on the machine that runs Formwork, then send it again.',
        commands: [LOGIN],
        actions: resend,
      };
    case 'credentials-expired':
      return {
        ...said,
        kind: 'credentials',
        cause: 'expired',
        title: 'The server’s Google credentials have expired',
        remedy: 'Sign in again on the machine that runs Formwork, then send it again.',
        commands: [LOGIN],
        actions: resend,
      };
    case 'unreachable':
      return {
        ...said,
        kind: 'unreachable',
        title: 'The request did not get through',
        remedy: 'Check the network and, behind a proxy, `HTTPS_PROXY`.',
        actions: resend,
      };
    case 'sign-in':
      return {
        ...said,
        kind: 'credentials',
        title: 'You are not signed in to Formwork',
        remedy: 'Reload the page to sign in, then send it again.',
        actions: resend,
      };
    case 'rate-limited':
      return {
        ...said,
        kind: 'quota',
        cause: 'rate-limit',
        title: 'Over Formwork’s rate limit',
        remedy: 'Wait as long as `retry-after` says.',
        actions: resend,
      };
    case 'forbidden':
      return { ...said, kind: 'permission', title: 'Formwork refused the request' };
    default:
      return {
        ...said,
        kind: code === 'internal' ? 'unknown' : 'bad-request',
        title: 'Formwork could not send the request',
      };
  }
}

function orgPolicy(message: string, { project, model }: Names): Diagnosis {
  const blocksModel = message.includes('vertexai.allowedModels');
  const constraint = blocksModel ? 'vertexai.allowedModels' : 'vertexai.allowedPartnerModelFeatures';
  const feature = blocksModel ? 'predict' : (/disallowed feature (\w+)/.exec(message)?.[1] ?? 'structured_outputs');
  const value = `publishers/anthropic/models/${model}:${feature}`;
  return {
    kind: 'org-policy',
    cause: constraint,
    title: blocksModel
      ? 'An organisation policy does not allow this model'
      : 'An organisation policy blocks structured outputs',
    detail: blocksModel
      ? 'The policy lists each allowed model singly.'
      : 'They are off by default in every project that belongs to an organisation. This covers strict tools too.',
    remedy: `Someone with \`roles/orgpolicy.policyAdmin\` must add \`${value}\` to \`${constraint}\`.`,
    policy: { constraint, value, project },
    actions: resend,
  };
}

function modelUnavailable(error: ErrorBody, { project, model }: Names, context: Context): Diagnosis {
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

function forbidden({ message, codes, shape }: ErrorBody, { project }: Names): Diagnosis {
  if (message.includes('data sharing')) {
    return {
      kind: 'data-sharing',
      title: 'This model needs data sharing with Anthropic',
      remedy:
        'Set `data_sharing_enabled_provider` to `anthropic` with `setPublisherModelConfig`, which shares prompts and replies for 30 days, or use a model that needs none.',
      actions: [{ type: 'use', model: DEFAULT_MODEL }],
    };
  }
  // Google gives this one the reason SERVICE_DISABLED too, though enabling the API does not mend it.
  if (message.includes('requires a quota project')) {
    const commands = [`gcloud auth application-default set-quota-project ${project}`];
    return {
      kind: 'credentials',
      cause: 'quota-project',
      title: 'The credentials name no quota project',
      remedy: 'Set one, then restart Formwork.',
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

function throttled({ message, codes, shape }: ErrorBody, { project }: Names): Diagnosis {
  if (codes.includes('schema_compilation_rate_limit_exceeded')) {
    return {
      kind: 'quota',
      cause: 'rate-limit',
      title: 'Too many new schemas in a short time',
      remedy: 'Wait as long as `retry-after` says. A compiled schema is kept for 24 hours.',
      actions: resend,
    };
  }
  if (shape === 'anthropic')
    return {
      kind: 'quota',
      cause: 'rate-limit',
      title: 'Over the account’s rate limit',
      remedy: 'Wait as long as `retry-after` says.',
      actions: resend,
    };
  if (!/Quota exceeded/i.test(message))
    return {
      kind: 'overloaded',
      cause: 'capacity',
      title: 'No capacity at the moment',
      detail: 'This is passing load, not your quota.',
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

function classify(error: ErrorBody, context: Context): Diagnosis {
  const { message, codes, shape } = error;
  // A gateway that has sent its 200 already can only put the failure in the body.
  const status = context.status === 200 ? (error.status ?? 200) : context.status;
  const names = namesIn(message, context);
  if (shape === 'formwork') return ownFailure(error);
  if (/Organization Policy constraint|constraints\/vertexai\./.test(message)) return orgPolicy(message, names);
  if (status === 404 || /not servable in region|not allowed to use Publisher Model/i.test(message))
    return modelUnavailable(error, names, context);
  if (status === 401) {
    if (shape === 'anthropic')
      return {
        kind: 'credentials',
        cause: 'invalid',
        title: 'The API key was refused',
        remedy: 'Check `FORMWORK_CLAUDE_API_KEY`.',
      };
    const cause = /is missing/.test(message) ? 'missing' : 'expired';
    return {
      kind: 'credentials',
      cause,
      title:
        cause === 'missing'
          ? 'The request reached Google without credentials'
          : 'Google refused the credentials as expired or invalid',
      remedy: 'Sign in again, then restart Formwork.',
      commands: [LOGIN],
    };
  }
  if (status === 403) return forbidden(error, names);
  if (status === 429) return throttled(error, names);
  if (status === 413)
    return {
      kind: 'bad-request',
      cause: 'too-large',
      title: 'The request is too large',
      remedy: 'Keep it under 30 MB.',
    };
  if (status === 400 || status === 422) return rejected(message, context);
  if (/Grammar compilation is temporarily/.test(message))
    return {
      kind: 'overloaded',
      cause: 'compiler',
      title: 'The schema compiler is down',
      remedy: 'Send it again later. Nothing is wrong with the schema.',
      actions: resend,
    };
  if (status === 0 || (shape === 'other' && (status === 502 || status === 504)))
    return {
      kind: 'unreachable',
      title: 'The request did not get through',
      remedy: 'Check the network, and any proxy or gateway.',
      actions: resend,
    };
  if (status >= 500 || codes.includes('overloaded_error')) {
    const isLoad = status === 503 || status === 529;
    return {
      kind: 'overloaded',
      cause: isLoad ? undefined : 'server-error',
      title: isLoad ? 'The service is overloaded' : `The service failed (HTTP ${status})`,
      remedy: 'This passes. Send it again in a few seconds.',
      actions: resend,
    };
  }
  const remedy =
    status >= 300 && status < 400
      ? 'This is a redirect, which Formwork never follows. Check the gateway’s address.'
      : 'The whole reply is under Raw.';
  return { kind: 'unknown', title: `An unexpected reply (HTTP ${status})`, remedy, actions: resend };
}

export function failed(error: ErrorBody, context: Context): Diagnosis {
  return { apiMessage: error.message || undefined, ...classify(error, context) };
}
