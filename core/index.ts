export { type Adapter, type AdaptOptions, adaptSchema } from './adapt/adapter.ts';
export type { Change } from './adapt/changes.ts';
export { diagnoseReply, type ReplyDiagnosis } from './reply/diagnose.ts';
export type { Kind } from './reply/diagnosis.ts';
export type { Exchange } from './reply/exchange.ts';
export { checkRequest } from './rules/check-request.ts';
export { checkSchema, type Options } from './rules/check-text.ts';
export type { Finding } from './rules/rule.ts';
export type { Violation } from './schema/validate/validate.ts';
