import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';

const RELEASED = JSON.parse(readFileSync(new URL('../fixtures/browser-storage-v1.json', import.meta.url), 'utf8'));

/** Fills the browser's storage for an address as the first release left it, before the page is opened there. */
export async function seedReleasedStorage(page: Page, url: string): Promise<void> {
  await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(`${url}/blank`);
  await page.evaluate(async (sample) => {
    Object.assign(localStorage, sample.localStorage);
    Object.assign(sessionStorage, sample.sessionStorage);
    const opening = indexedDB.open('formwork', sample.version);
    opening.onupgradeneeded = () => {
      for (const name of Object.keys(sample.stores)) {
        const { keyPath, records } = sample.stores[name];
        const store = opening.result.createObjectStore(name, { keyPath });
        for (const { key, value } of records) store.put(value, keyPath ? undefined : key);
      }
    };
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    opening.result.close();
  }, RELEASED);
}
