import { IMAGE_TYPES, mediaTypeOfBase64 } from '../../api/files.ts';
import { asText } from '../../json/stringify.ts';
import { asObject, asString } from '../../json/value.ts';
import { LIMITS } from '../../limits.ts';
import { DOCUMENTED, observed } from '../evidence.ts';
import type { RequestRule } from '../rule.ts';

const linked = { type: 'image', source: { type: 'url', url: 'https://example.com/chart.png' } };

export const attachment: RequestRule = {
  name: 'attachment',
  severity: 'error',
  summary:
    'Vertex takes images and PDFs as base64 only. An image is JPEG, PNG, GIF or WebP, of the type that it declares, and of at most 5 MB as base64; more than 100 of them get a warning.',
  evidence: DOCUMENTED.vision,
  example: { body: { messages: [{ role: 'user', content: [linked, { type: 'text', text: 'Describe it.' }] }] } },
  check({ blocks, isFirstParty }, report) {
    let images = 0;
    for (const { block, path } of blocks) {
      const { type, media_type, data } = asObject(block.source);
      const at = [...path, 'source'];
      if (!isFirstParty && (type === 'url' || type === 'file'))
        report({
          at,
          evidence: DOCUMENTED.vertex,
          message: 'Vertex doesn’t fetch URLs and has no Files API. Send the file as base64.',
        });
      if (block.type !== 'image' || type !== 'base64') continue;
      const actual = mediaTypeOfBase64(asString(data) ?? '');
      if (actual && actual !== media_type) {
        const patch = [{ path: [...at, 'media_type'], value: actual }];
        report({
          at: [...at, 'media_type'],
          evidence: observed(undefined, 'https://github.com/anthropics/claude-code/issues/13131'),
          message: `This image is declared as \`${asText(media_type)}\`, but its bytes are \`${actual}\`.`,
          api: `${at.join('.')}.base64.data: Image does not match the provided media type ${asText(media_type)}`,
          fix: IMAGE_TYPES.includes(actual) ? { title: `Declare it as \`${actual}\``, safe: true, patch } : undefined,
        });
      } else if (!IMAGE_TYPES.includes(asText(media_type)))
        report({ at, message: `An image must be JPEG, PNG, GIF or WebP, not \`${asText(media_type)}\`.` });
      if (!isFirstParty && (asString(data)?.length ?? 0) > LIMITS.imageBytes)
        report({ at, message: 'This image is larger than 5 MB as base64, which is the limit. Scale it down.' });
      if (++images === LIMITS.imagesPerRequest + 1)
        report({
          at,
          severity: 'warning',
          message: `Google documents a limit of ${LIMITS.imagesPerRequest} images a request.`,
        });
    }
  },
};
