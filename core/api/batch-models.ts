import { findModel, undatedId } from './models.ts';

const US = ['us-east5', 'us-east1', 'us-south1'];

/** Models that Google lists for batch prediction, besides those with regional endpoints. */
const LISTED = new Map([
  [
    'claude-sonnet-5-5',
    [...US, 'us-central1', 'europe-west1', 'europe-west4', 'europe-north1', 'asia-southeast1', 'asia-northeast1'],
  ],
  ['claude-opus-5-5', [...US, 'europe-west1']],
  ['claude-fable-5', []],
  ['claude-fable-5-1', []],
  ['claude-fable-5-2', []],
  ['claude-sonnet-5', []],
  ['claude-opus-5', []],
]);

/** The regions known to run a model's batch jobs. There may be more, and an empty list means that none is known. */
export const batchRegions = (model: string): readonly string[] =>
  LISTED.get(undatedId(model)) ?? findModel(model)?.locations.filter((location) => location.includes('-')) ?? [];

/** False means unknown, as only part of Google's list could be read. */
export const isListedForBatches = (model: string): boolean =>
  LISTED.has(undatedId(model)) || batchRegions(model).length > 0;
