import { tabStorage } from '../../platform/storage/preferences.ts';

const KEY = 'formwork.live';

/** A shared page's Try it live loads the app, which should then open on the live try rather than on the summary. */
export const requestLiveTry = (): void => tabStorage.setItem(KEY, 'yes');
export const isLiveTryRequested = (): boolean => tabStorage.getItem(KEY) !== null;
export const forgetLiveTryRequest = (): void => tabStorage.removeItem(KEY);
