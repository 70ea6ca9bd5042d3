import { object, string, testRule, user } from '../testing.ts';
import { citations } from './citations.ts';

const messages = [user([{ type: 'document', citations: { enabled: true } }])];

testRule(citations, {
  valid: [{ body: { messages }, schema: object({}), use: 'tool' }],
  invalid: [{ body: { messages }, schema: string, pointer: '/messages/0/content/0/citations' }],
});
