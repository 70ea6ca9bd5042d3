const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKC')
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .match(/[\p{L}\d]+/gu)
    ?.filter((word) => /^\p{XID_Continue}+$/u.test(word)) ?? [];

export const snakeCase = (text: string): string => wordsOf(text).join('_').toLowerCase();

export const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** ASCII, and starting with a capital, so that it is no keyword and no field's name. */
export function typeName(text: string, fallback: string): string {
  const words = wordsOf(text.replace(/[^\w]/g, ' ')).slice(0, 6);
  const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  return /^[A-Z]/.test(name) ? name : fallback + name;
}

/** Hands out each name once, numbering those that are asked for again. */
export function namer(taken: Iterable<string> = []): (wanted: string) => string {
  const used = new Set(taken);
  const counts = new Map<string, number>();
  return (wanted) => {
    let name = wanted;
    let count = counts.get(wanted) ?? 1;
    while (used.has(name)) name = `${wanted}${++count}`;
    counts.set(wanted, count);
    used.add(name);
    return name;
  };
}

/** What the exported code itself uses, in either language. */
const IN_USE = `Annotated Anthropic AnthropicVertex Any AnyUrl Array BaseModel Boolean Buffer ConfigDict EmailStr Error Exception
  False Field FieldPlan Fraction IPv4Address IPv6Address Infinity JSON Literal Map Message NamedTuple NaN None Number Object Path Promise Record
  Restore RestoreError RootModel RuntimeError Schema SchemaDraft Signature SkipJsonSchema String ToolUse True Uint8Array UUID Validator ValueError`;

export function typeNamer(): (wanted: string) => string {
  const reserved = new Set(IN_USE.split(/\s+/));
  const unique = namer();
  return (wanted) => unique(reserved.has(wanted) ? `${wanted}Model` : wanted);
}
