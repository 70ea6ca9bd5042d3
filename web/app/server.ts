const SERVER_GONE = 'Formwork’s server does not answer. Check that it is still running.';

/** Any answer of Formwork's server. It fails, in plain words, only if none comes. */
export const answered = (request: Promise<Response>): Promise<Response> =>
  request.catch(() => Promise.reject(new Error(SERVER_GONE)));

/** Fails with the server's own message, unless the answer is a success or has one of the `allowed` statuses. */
export async function succeeded(request: Promise<Response>, allowed: number[] = []): Promise<Response> {
  const response = await answered(request);
  if (response.ok || allowed.includes(response.status)) return response;
  const body = await response.json().catch(() => undefined);
  throw new Error(body?.formwork?.message ?? `Formwork’s server answered ${response.status}.`);
}
