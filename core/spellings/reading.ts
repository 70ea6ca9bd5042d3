/** One way to read a text. `style` names the convention under which it reads so, where the text shows one. */
export type Reading = { value: string; style?: string };

function asciiOf(character: string): string {
  const code = character.charCodeAt(0);
  if (code > 0xff00) return character.normalize('NFKC');
  return code >= 0x66a && code <= 0x66c ? '%. '.charAt(code - 0x66a) : String(code % 16);
}

/** Full-width forms, and the Arabic and Persian digits and separators, as ASCII. Offsets stay the same. */
export const inAscii = (text: string): string => text.replace(/[！-～\u0660-\u066c\u06f0-\u06f9]/g, asciiOf);
