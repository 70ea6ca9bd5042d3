const MAX_RETRIES = 5;

/** Sends again while Formwork's server says that it is busy, which means that it did nothing with the request. */
export async function whenFree(send: () => Promise<Response>): Promise<Response> {
  for (let retries = 0; ; retries++) {
    const response = await send();
    if (response.status !== 503 || retries === MAX_RETRIES) return response;
    const body = await response
      .clone()
      .json()
      .catch(() => undefined);
    if (body?.formwork?.code !== 'busy') return response;
    const seconds = Number(response.headers.get('retry-after')) * (1 + Math.random() / 2);
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}
