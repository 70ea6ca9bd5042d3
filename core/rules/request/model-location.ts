import { DEFAULT_LOCATION, LOCATIONS } from '../../api/models.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { RequestRule } from '../rule.ts';

export const modelLocation: RequestRule = {
  name: 'model-location',
  severity: 'error',
  summary:
    'Single regions serve only Sonnet 4.6 and older; anything newer needs `global`, `us` or `eu`. An older model in a region that the catalog lacks gets a warning.',
  evidence: DOCUMENTED.vertex,
  example: { model: 'claude-sonnet-5-5', location: 'us-east5' },
  check({ model, location }, report) {
    if (!model || !location || model.locations.includes(location)) return;
    const isCertain = LOCATIONS.includes(location) || !model.locations.some((name) => name.includes('-'));
    report({
      severity: isCertain ? 'error' : 'warning',
      message: `${model.name} is not ${isCertain ? 'served' : 'known to be served'} in \`${location}\`. Use ${model.locations.map((name) => `\`${name}\``).join(', ')}.`,
      api: `Publisher Model \`publishers/anthropic/models/${model.id}\` is not servable in region ${location}.`,
      fix: { title: `Use \`${DEFAULT_LOCATION}\``, safe: false, location: DEFAULT_LOCATION },
    });
  },
};
