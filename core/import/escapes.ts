const SIMPLE: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', v: '\v', a: '\x07', '\n': '' };
const ESCAPE = /\\(?:(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|u\{[\da-fA-F]+\})|([0-7]{1,3})|(.))/gs;

/** Decodes the backslash escapes of Python, JavaScript and the shell's `$'…'`. An unknown one stays, as in `\d`. */
export function unescaped(text: string, quote = "'"): string {
  return text.replace(ESCAPE, (whole, hex?: string, octal?: string, other = '') => {
    const code = hex ? Number.parseInt(hex.replace(/^.\{?/, ''), 16) : Number.parseInt(octal ?? '', 8);
    if (code <= 0x10ffff) return String.fromCodePoint(code);
    return SIMPLE[other] ?? (/[\\'"]/.test(other) || other === quote ? other : whole);
  });
}
