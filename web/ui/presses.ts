/** The same key again within this time is a doubled press, and not a second decision. */
const DOUBLE_PRESS_MS = 300;
const MODIFIERS = ['Control', 'Meta', 'Shift', 'Alt'];

let isRepeat = false;
let keyDownAt = 0;
let lastKey: { name: string; at: number } | undefined;

function onClick({ detail, timeStamp }: MouseEvent): void {
  // A click that a key caused counts as that key's press.
  if (detail === 0 && timeStamp - keyDownAt < DOUBLE_PRESS_MS) return;
  isRepeat = detail > 1;
  lastKey = undefined;
}

function onKeyDown({ key, ctrlKey, metaKey, repeat, timeStamp: at }: KeyboardEvent): void {
  if (MODIFIERS.includes(key)) return;
  const name = ctrlKey || metaKey ? `Control+${key}` : key;
  isRepeat = repeat || (lastKey?.name === name && at - lastKey.at < DOUBLE_PRESS_MS);
  keyDownAt = at;
  if (!isRepeat) lastKey = { name, at };
}

/** Call it before any other listener is added to the window, so that all of them see the press that they handle. */
export function watchPresses(): void {
  addEventListener('click', onClick, true);
  addEventListener('keydown', onKeyDown, true);
}

/**
 * Whether the press being handled only repeats the last: the second click of a double click, or a key that is held or
 * doubled. A button that turns into its opposite, such as Run into Stop, ignores it.
 */
export const isRepeatPress = (): boolean => isRepeat;

/** For when the work that a key began is done, after which the same key means to do it again. */
export function forgetKeyPress(): void {
  lastKey = undefined;
}
