const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/gs;
const MAX_INDENT_DEPTH = 64;

/** Indents JSON, whole or cut short, and changes nothing but white space. */
export function formatJson(text: string): string {
  let depth = 0;
  const newline = (): string => `\n${'  '.repeat(Math.min(Math.max(depth, 0), MAX_INDENT_DEPTH))}`;
  return text.replace(TOKEN, (token) => {
    if (token.startsWith('"')) return token;
    if (token === ',') return `,${newline()}`;
    if (token === ':') return ': ';
    if (token === '{' || token === '[') {
      depth++;
      return token + newline();
    }
    if (token !== '}' && token !== ']') return token.replace(/\s+/g, '');
    depth--;
    return newline() + token;
  });
}
