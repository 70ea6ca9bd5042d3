import { testRule } from '../testing.ts';
import { syntax } from './syntax.ts';

testRule(syntax, {
  valid: [{ text: '\ufeff{\r\n"type": "string"\r\n}' }],
  invalid: [
    { text: '{"type": string}', marked: 'string', fixed: null },
    { text: '{"type": "string",}', marked: ',', safe: true, fixed: '{"type": "string"}' },
    { text: '{\r\n  // a name\r\n  "type": "string"\r\n}', fixed: '{\r\n  "type": "string"\r\n}' },
    { text: '' },
  ],
});
