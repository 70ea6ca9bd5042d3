const EXPORT_IT = 'Export it as JSON Schema, or write it in Zod or Pydantic.';

type Language = { extension?: RegExp; sign: RegExp; message: string };

const unread = (what: string): string => `This is ${what}, which Formwork does not read. ${EXPORT_IT}`;

const LANGUAGES: Language[] = [
  {
    extension: /\.baml$/i,
    sign: /^\s*(?:prompt #"|client<llm>)|^class \w+ \{\s+\w+ (?:string|int|float|bool)\b/m,
    message: unread('BAML'),
  },
  { extension: /\.proto$/i, sign: /^syntax = "proto|^message \w+ \{/m, message: unread('Protocol Buffers') },
  { extension: /\.prisma$/i, sign: /^model \w+ \{/m, message: unread('a Prisma schema') },
  {
    extension: /\.(?:graphql|gql)$/i,
    sign: /^(?:type|input) \w+ \{\s+\w+: \[?[A-Z]/m,
    message: unread('a GraphQL schema'),
  },
  { extension: /\.go$/i, sign: /^type \w+ struct \{/m, message: unread('Go source code') },
  { extension: /\.rs$/i, sign: /^#\[derive\(/m, message: unread('Rust source code') },
  { sign: /^import\b[^;'"]{0,300}['"](?:@sinclair\/)?typebox['"]/m, message: unread('TypeBox source code') },
  { sign: /^import\b[^;'"]{0,300}['"]valibot['"]/m, message: unread('Valibot source code') },
  { sign: /^import\b[^;'"]{0,300}['"]arktype['"]/m, message: unread('ArkType source code') },
  {
    sign: /^[ \t]*(?:export )?(?:declare )?(?:interface \w+[^\n{]{0,200}\{|type \w+(?:<[^\n=]{0,200}>)? =)/m,
    message: `This is source code with no schema in it, and TypeScript types and interfaces are not read. ${EXPORT_IT}`,
  },
];

/** Names a way of declaring schemas that is not read. */
export function otherLanguage(text: string, fileName = ''): string | undefined {
  const byName = LANGUAGES.find(({ extension }) => extension?.test(fileName));
  return (byName ?? LANGUAGES.find(({ sign }) => sign.test(text)))?.message;
}
