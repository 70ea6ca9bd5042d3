export type CheckCause = 'syntax' | 'field' | 'thrown' | 'type' | 'timeout';

/** `failed` says that the check is false of the answer, and `error` that it could not be judged. */
export type Outcome = {
  status: 'passed' | 'failed' | 'error';
  /** The figures of a failure, or the reason for an error. Code is between backticks. */
  message?: string;
  cause?: CheckCause;
};

export type CheckResult = Outcome & { name: string };

export const checkError = (cause: CheckCause, message: string): Outcome => ({ status: 'error', cause, message });
