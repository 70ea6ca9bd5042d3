/** Long work that yields between its steps, so that a page can spread it over several tasks. */
export type Steps<T> = Generator<void, T>;

export function allAtOnce<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Like `map`, with a step for each item. */
export function* mapInSteps<T, U>(items: T[], convert: (item: T, index: number) => U): Steps<U[]> {
  const converted: U[] = [];
  for (const [index, item] of items.entries()) {
    converted.push(convert(item, index));
    yield;
  }
  return converted;
}
