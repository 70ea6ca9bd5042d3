export { checkRequest } from './rules/check-request.ts';
export { checkSchema, type Options } from './rules/check-text.ts';
export type { Finding } from './rules/rule.ts';
