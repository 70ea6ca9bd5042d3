import { CATALOG_DATE, undatedId, versionOf } from '../../api/models.ts';
import { DOCUMENTED, INFERRED, observed } from '../evidence.ts';
import type { RequestRule } from '../rule.ts';

export const modelSupport: RequestRule = {
  name: 'model-support',
  severity: 'error',
  summary:
    'Models older than 4.5 have no structured outputs. A model that is about to shut down gets a warning; one that needs data sharing, or is not in the catalog, a hint.',
  evidence: observed(),
  example: { model: 'claude-sonnet-4@20250514', location: 'global', schema: { type: 'string' } },
  check({ model, modelId, format, tools, isFirstParty, location }, report) {
    const at = isFirstParty ? ['model'] : undefined;
    const isOld = (versionOf(modelId) ?? 405) < 405;
    if (isOld && format) {
      report({
        at,
        message: `\`${modelId}\` has no structured outputs. Use Claude 4.5 or later.`,
        api: `'${modelId}' does not support output format.`,
      });
    } else if (isOld && tools.some(({ strict }) => strict === true)) {
      report({
        at,
        evidence: DOCUMENTED.overview,
        message: `\`${modelId}\` has no strict tools. Use Claude 4.5 or later.`,
      });
    } else if (!model) {
      if (modelId)
        report({
          at,
          severity: 'hint',
          evidence: INFERRED,
          message: `\`${modelId}\` is not in the catalog of ${CATALOG_DATE}, so what it alone rejects is not checked.`,
        });
    } else if (model.shutdown) {
      report({
        at,
        severity: 'warning',
        evidence: DOCUMENTED.vertex,
        message: `${model.name} is deprecated, and shuts down on Vertex on ${model.shutdown}.`,
      });
    } else if (location && !isFirstParty && modelId !== undatedId(modelId) && modelId !== model.id) {
      report({
        at,
        severity: 'warning',
        message: `Vertex knows this model as \`${model.id}\`, and may answer 404 to \`${modelId}\`.`,
      });
    } else if (model.needsDataSharing && !isFirstParty) {
      report({
        at,
        severity: 'hint',
        evidence: DOCUMENTED.vertex,
        message: `${model.name} answers 403 until the project shares prompts and replies with Anthropic.`,
      });
    }
  },
};
