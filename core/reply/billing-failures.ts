import type { Diagnosis } from './diagnosis.ts';
import type { ErrorBody } from './error-body.ts';

/** Payment and spending limits of the Claude API. Waiting a moment fixes neither, so none offers to send again. */
export function billingFailure({ codes }: ErrorBody, status: number): Diagnosis | undefined {
  const isContract = codes.includes('contract_spend_limit_reached');
  if (isContract || codes.includes('enforced_spend_limit_reached'))
    return {
      kind: 'quota',
      cause: 'spend-limit',
      title: 'The account has reached its spending limit',
      detail: 'This is not a rate limit: calls fail until the limit is raised or its period ends.',
      remedy: isContract
        ? 'Ask your contact at Anthropic to raise the contract’s limit.'
        : 'Ask the account’s administrator to raise it in the Claude Console.',
    };
  if (status !== 402 && !codes.includes('billing_error')) return undefined;
  return {
    kind: 'permission',
    cause: 'billing',
    title: 'The account has a billing problem',
    remedy: 'Check its payment details and credit. For the Claude API they are in the Claude Console.',
  };
}
