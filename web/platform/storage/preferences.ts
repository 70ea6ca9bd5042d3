type Preferences = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

/** Where site data is blocked the mere mention of a storage throws, and the page then remembers only while it is open. */
function open(name: 'sessionStorage' | 'localStorage'): Preferences {
  try {
    return window[name];
  } catch {
    const kept = new Map<string, string>();
    return {
      getItem: (key) => kept.get(key) ?? null,
      setItem: (key, value) => void kept.set(key, value),
      removeItem: (key) => void kept.delete(key),
    };
  }
}

export const tabStorage = open('sessionStorage');
export const browserStorage = open('localStorage');
