import { testRule, user } from '../testing.ts';
import { attachment } from './attachment.ts';

const image = (source) => ({
  messages: [user([{ type: 'image', source: { type: 'base64', media_type: 'image/png', ...source } }])],
});

testRule(attachment, {
  valid: [{ body: image({ data: 'AAAA' }) }, { body: { ...image({ type: 'url' }), model: 'claude-opus-5' } }],
  invalid: [{ body: image({ media_type: 'image/bmp' }) }, { body: image({ data: 'A'.repeat(5 * 2 ** 20 + 4) }) }],
});
