import { testRule } from '../testing.ts';
import { limit } from './limit.ts';

const nested = (levels) => `${'{"items":'.repeat(levels - 1)}{}${'}'.repeat(levels - 1)}`;
const sized = (bytes) => `{"title":"${'x'.repeat(bytes - 12)}"}`;

testRule(limit, {
  valid: [{ text: nested(128) }, { text: sized(2 * 2 ** 20) }],
  invalid: [{ text: nested(129) }, { text: sized(2 * 2 ** 20 + 1) }, { text: `{"title":"${'字'.repeat(800_000)}"}` }],
});
