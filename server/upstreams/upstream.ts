import type { Readable } from 'node:stream';
import type { Scenario } from '../../core/api/scenarios.ts';
import { asObject, type JsonObject } from '../../core/json/value.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { Failure } from '../failure.ts';
import { scanFields } from '../load/json-scan.ts';
import { SMALL_BYTES } from '../load/sizes.ts';

export type Call = {
  model: string;
  location: string;
  /** Sent as it is. */
  body: Buffer;
  /** Sent as the `anthropic-beta` header. */
  betas?: string[];
  signal?: AbortSignal;
  /** For the simulator: the scenario to produce. */
  simulate?: Scenario;
  /** For the simulator: a made-up number of properties beyond which strict schemas are too complex. */
  maxProperties?: number;
};

/** Any status counts as a reply. The body must be read or destroyed, and it fails if the connection drops. */
export type Reply = { status: number; headers: Record<string, string>; body: Readable };

/** Where no reply comes, a method rejects with a `Failure`, or with the reason of the signal that stopped it. */
export type Upstream = {
  send(call: Call): Promise<Reply>;
  countTokens(call: Call): Promise<Reply>;
};

/** A body's `model` and `stream`. A large body is not parsed, and one that is not JSON is left for the upstream to refuse. */
export function peekFields(body: Buffer): JsonObject {
  if (body.length > SMALL_BYTES) return scanFields(body, ['model', 'stream']);
  try {
    return asObject(JSON.parse(body.toString()));
  } catch {
    return {};
  }
}

export function requestTooLarge(): Failure {
  return new Failure('too-large', `The request is over ${megabytes(LIMITS.requestBytes)}, which is Vertex's limit.`);
}
