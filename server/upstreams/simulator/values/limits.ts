export const MAX_VALUES = 50_000;
export const MAX_CHARACTERS = 1_000_000;
export const MAX_DEPTH = 256;

export class SampleTooLarge extends Error {
  override readonly name = 'SampleTooLarge';

  constructor() {
    super('Even the smallest value that fits this schema is too large to simulate.');
  }
}
