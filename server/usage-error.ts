/** A mistake that the user can fix. It is shown without a stack, and the exit code is 2. */
export class UsageError extends Error {}
