import type { Locator } from '@playwright/test';
import type { Google } from './google.ts';
import type { Playground } from './playground.ts';
import { answerWith, CONTACT } from './replies.ts';

export const numbered = (count: number) => `id\n${Array.from({ length: count }, (_, id) => id).join('\n')}`;
export const file = (name: string, mimeType: string, text: string, encoding?: BufferEncoding) => ({
  name,
  mimeType,
  buffer: Buffer.from(text, encoding),
});
export const progress = (app: Playground): Locator => app.page.getByRole('status').filter({ hasText: /\d done$/ });

export async function load(app: Playground, table: string, prompt = 'Case {{id}}') {
  await app.field('Message 1').fill(prompt);
  await app.button('Cases').click();
  await app.field('Table or attachments').setInputFiles(file('cases.csv', 'text/csv', table));
}

/** Answers the first calls, and the rest only once the returned function is called. */
export function holdAfter(google: Google, count: number): () => void {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  google.onCall = async (call, response) => {
    if (google.calls.length > count) await released;
    answerWith(CONTACT)(call, response);
  };
  return release;
}
