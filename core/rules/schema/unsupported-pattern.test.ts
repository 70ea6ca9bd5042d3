import { testRule } from '../testing.ts';
import { unsupportedPattern } from './unsupported-pattern.ts';

const pattern = (source) => ({ type: 'string', pattern: source });

testRule(unsupportedPattern, {
  valid: [
    { schema: pattern('^[a-z]{1,256}\\w{1,64}(?:a|b)+?.*[^x]+$') },
    { schema: pattern('^\\(\\?=[\\b]\\\\b\\d{500}$') },
  ],
  invalid: [
    { schema: pattern('^\\d(?=x)'), marked: '(?=x)' },
    { schema: pattern('\\d\\bx'), marked: '\\\\b' },
    { schema: pattern('^([a-z])\\1$'), marked: '\\\\1' },
    { schema: pattern('^(?<year>\\d+)$'), marked: '(?<year>' },
    { schema: pattern('^.{5}$'), marked: '{5}', api: 'Cannot apply a range quantifier' },
    { schema: pattern('^[^ ]+( [^ ]+){0,7}$'), marked: '{0,7}' },
    { schema: pattern('^\\S{2,}$') },
    { schema: pattern('^a{1,2000}$') },
    { schema: pattern('^a{1,501}$'), severity: 'warning' },
    { schema: pattern('^\\p{L}+$'), severity: 'warning' },
    { schema: pattern('(?i)abc'), severity: 'warning' },
    { schema: pattern('^(a') },
  ],
});
