import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');

/** Collects this thread's garbage. V8 would wait for the next work, and an idle thread would hold hundreds of megabytes. */
export const collectGarbage: () => void = runInNewContext('gc');
