const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);

export function shortcutName(key: string, shift = false): string {
  return isMac ? `${shift ? '⇧' : ''}⌘${key === 'Enter' ? '↩' : key}` : `Ctrl+${shift ? 'Shift+' : ''}${key}`;
}
