import { string, testRule } from '../testing.ts';
import { modelSupport } from './model-support.ts';

testRule(modelSupport, {
  valid: [{ body: { model: 'claude-haiku-4-5-20251001' } }, { model: 'claude-haiku-4-5@20251001', location: 'global' }],
  invalid: [
    { body: { model: 'claude-3-5-sonnet-20241022' }, schema: string, api: 'does not support output format' },
    { body: { model: 'claude-sonnet-4-5' }, schema: string, severity: 'hint' },
    { model: 'claude-opus-4-5', location: 'global', severity: 'warning' },
    { model: 'claude-opus-4-6@20260101', location: 'global', severity: 'warning' },
    { model: 'claude-fable-5-2', location: 'global', severity: 'hint' },
  ],
});
