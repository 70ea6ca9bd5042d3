import { testRule } from '../testing.ts';
import { modelLocation } from './model-location.ts';

testRule(modelLocation, {
  valid: [
    { model: 'claude-opus-4-7', location: 'eu' },
    { model: 'claude-unheard-of', location: 'us-east5' },
  ],
  invalid: [
    { model: 'claude-opus-4-7', location: 'us-central1' },
    { model: 'claude-haiku-4-5', location: 'asia-southeast1' },
    { model: 'claude-sonnet-4-6', location: 'us-central1', severity: 'warning' },
  ],
});
