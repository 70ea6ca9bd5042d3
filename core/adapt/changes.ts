/** Levels of a recursion that are written out. */
export const DEFAULT_DEPTH = 3;
export const MAX_UNROLLING_DEPTH = 10;

export const COSTS = {
  none: 'Nothing changes for the answer.',
  narrowed: 'The API enforces it, and the model can write less than the original allows.',
  reshaped: 'The API enforces another form, which is converted back afterwards.',
  unenforced: 'It is described to the model, and only validated locally.',
} as const;
export type Cost = keyof typeof COSTS;

/** One difference between a schema and what is sent for it. */
export type Change = {
  /** Its place in the original schema. */
  pointer: string;
  message: string;
  cost: Cost;
  /** Who holds the answer to this part now: the API, or only the validation afterwards. */
  enforcedBy: 'api' | 'check';
};

/** A schema that cannot be adapted, with the place of the cause. */
export class AdaptError extends Error {
  override name = 'AdaptError';
  /** Which of a request's schemas it is about. */
  index = 0;

  constructor(
    message: string,
    readonly pointer: string = '',
  ) {
    super(message);
  }
}

export class ChangeLog {
  changes: Change[] = [];
  private readonly told = new Map<string, string[]>();

  drop(isOutdated: (pointer: string) => boolean): void {
    this.changes = this.changes.filter(({ pointer }) => !isOutdated(pointer));
  }

  /** A schema may be met several times, as at each level of a recursion, and is reported once. */
  add(pointer: string, cost: Cost, message: string): void {
    const here = this.told.get(pointer);
    if (here?.includes(message)) return;
    if (here) here.push(message);
    else this.told.set(pointer, [message]);
    this.changes.push({ pointer, message, cost, enforcedBy: cost === 'unenforced' ? 'check' : 'api' });
  }
}
