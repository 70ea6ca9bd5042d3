import { diagnose } from '../reply/diagnose.ts';
import type { Diagnosis } from '../reply/diagnosis.ts';
import { isFromApi, readError } from '../reply/error-body.ts';
import type { Exchange } from '../reply/exchange.ts';

/** A status alone proves nothing, as a gateway's sign-in page comes with 200 too. Only a model's whole turn does. */
export const isAccepted = ({ stopReason, kind }: Diagnosis): boolean =>
  stopReason !== undefined && kind !== 'stream-broken';

/** `refused` is the API's own error. `intercepted` is anything from Formwork, the network or a gateway. */
export type Probed = { outcome: 'accepted' | 'refused' | 'intercepted'; diagnosis: Diagnosis };

/** Reads the reply to a call that was made only to see whether the API takes it. */
export function readProbe(exchange: Exchange): Probed {
  const diagnosis = diagnose(exchange);
  if (isAccepted(diagnosis)) return { outcome: 'accepted', diagnosis };
  return { outcome: isFromApi(readError(exchange.body)) ? 'refused' : 'intercepted', diagnosis };
}
