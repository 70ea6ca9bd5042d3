import { testRule, user } from '../testing.ts';
import { attachment } from './attachment.ts';

const image = (source) => ({
  messages: [user([{ type: 'image', source: { type: 'base64', media_type: 'image/png', ...source } }])],
});

const starting = (bytes) => btoa(bytes.padEnd(30, '.'));
const STARTS = { 'image/jpeg': '\xff\xd8\xff\xe0', 'image/gif': 'GIF89a', 'image/webp': 'RIFF\n\0\0\0WEBP' };

testRule(attachment, {
  valid: [
    { body: image({ data: starting('\x89PNG\r\n') }) },
    { body: image({ data: 'AAAA' }) },
    { body: { ...image({ type: 'url' }), model: 'claude-opus-5' } },
  ],
  invalid: [
    ...Object.entries(STARTS).map(([media_type, start]) => ({
      body: image({ data: starting(start) }),
      fixed: image({ media_type, data: starting(start) }),
    })),
    { body: image({ data: starting('%PDF-1.4') }), fixed: null },
    { body: image({ media_type: 'image/bmp' }) },
    { body: image({ data: 'A'.repeat(5 * 2 ** 20 + 4) }) },
  ],
});
