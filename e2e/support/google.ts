import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { type Listening, listenOnLoopback } from './loopback.ts';
import { answerWith, sendJson } from './replies.ts';

export const PROJECT = 'test-project';
export const SUBJECT_TOKEN = 'stand-in-subject-token';
export const ACCESS_TOKEN = 'ya29.stand-in-exchanged-token';
export const METADATA_TOKEN = 'ya29.stand-in-metadata-token';

export type Received = {
  /** The path and the query. */
  url: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
  stream: boolean;
  /** Settles when the connection is done with: true if that was before the reply was complete. */
  aborted: Promise<boolean>;
};
export type Handler = (call: Received, response: ServerResponse) => unknown;

/** A stand-in for Google and for the Claude API. Assign to a handler to script its replies. */
export type Google = Listening & {
  /** Predictions, token counts and any other call that is not for credentials. */
  calls: Received[];
  /** Token exchanges and metadata look-ups. */
  credentialCalls: Received[];
  onCall: Handler;
  onCount: Handler;
  onToken: Handler;
  /** By default the metadata server has no service account. */
  onMetadata: Handler;
};

export const grantToken: Handler = (_call, response) =>
  sendJson(response, 200, { access_token: ACCESS_TOKEN, token_type: 'Bearer', expires_in: 3600 });

export const grantMetadataToken: Handler = (_call, response) =>
  sendJson(response, 200, { access_token: METADATA_TOKEN, token_type: 'Bearer', expires_in: 3600 });

export async function startGoogle(): Promise<Google> {
  const server = createServer(async (request, response) => {
    const { url = '', headers } = request;
    const aborted = new Promise<boolean>((resolve) => response.on('close', () => resolve(!response.writableFinished)));
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    const stream =
      url === '/v1/messages' ? JSON.parse(String(body)).stream === true : url.endsWith(':streamRawPredict');
    const call: Received = { url, headers, body, stream, aborted };

    const isMetadata = url.startsWith('/computeMetadata/');
    if (isMetadata) response.setHeader('metadata-flavor', 'Google');
    if (isMetadata || url === '/token') {
      google.credentialCalls.push(call);
      (isMetadata ? google.onMetadata : google.onToken)(call, response);
    } else {
      google.calls.push(call);
      (/count[-_]tokens/.test(url) ? google.onCount : google.onCall)(call, response);
    }
  });

  const google: Google = {
    ...(await listenOnLoopback(server)),
    calls: [],
    credentialCalls: [],
    onCall: answerWith('{}'),
    onCount: (_call, response) => sendJson(response, 200, { input_tokens: 120 }),
    onToken: grantToken,
    onMetadata: (_call, response) => response.writeHead(404).end('Not found'),
  };
  return google;
}
