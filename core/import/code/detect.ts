// Each looks for a statement that opens a line. In JSON, YAML or a command, code can only sit behind a key or a quote.
const PYDANTIC =
  /^[ \t]*(?:from[ \t]+pydantic[\w.]*[ \t]+import\b|import[ \t]+pydantic\b|class[ \t]+[^\s(:]+\((?:[^()]{0,200}[\s,.])?(?:BaseModel|RootModel)\b)/m;
const ZOD_IMPORT =
  /^[ \t]*(?:import\b[^;'"]{0,500}|(?:const|let|var)\b[^;'"\n]{0,200}require\()['"](?:npm:)?zod(?:[/@][^'"\n]*)?['"]/m;
const SCRIPT = /^[ \t]*(?:(?:export[ \t]+)?(?:const|let|var)[ \t][^=\n]{1,200}=|export[ \t]+default\b|z\s*\.\s*\w)/m;
const ZOD_CALL = /\bz\s*\.\s*(?:\w+\.)?\w+\s*\(/;

const OPENING_COMMENTS = /^(?:\s|(?:#|\/\/|```|~~~).*|\/\*[\s\S]*?\*\/)*/;
/** How JSON and YAML open. Python's `NAME: type = value` and `try:` are not keys. */
const DATA =
  /^(?:[{[]|---|%YAML|- |(?!try:|\w+: [\w.[\], |]+ = )(?:"[^"\n]*"|'[^'\n]*'|(?!(?:class|def|if|const|let|var|export|type|interface) )[^\n:=({"']+):(?:\s|$))/;
const COMMAND = /^[ \t]*(?:\$ )?(?:curl(?:\.exe)?[ \t]+[^=\s]|cat[ \t].{0,200}<<)/m;
const HEAD_LENGTH = 20_000;

const SCRIPT_FILE = /\.[cm]?[jt]sx?$/i;
const SCRIPT_STATEMENT =
  /^[ \t]*(?:(?:export[ \t]+)?(?:const|let|var)[ \t][^=\n]{1,200}=|import\b[^;'"\n]{0,500}from ['"]|export[ \t]+default\b|module\.exports\b|(?:await )?[\w.]+\.(?:messages\.\w+\(\{\s*\w+:|registerTool\())/m;

/** `script` is TypeScript or JavaScript with no sign of Zod. */
export function detectCode(text: string, fileName = ''): 'zod' | 'script' | 'pydantic' | undefined {
  const source = text.slice(OPENING_COMMENTS.exec(text.slice(0, HEAD_LENGTH))?.[0].length);
  if (DATA.test(source.slice(0, HEAD_LENGTH))) return undefined;
  const command = source.search(COMMAND);
  const code = command < 0 ? source : source.slice(0, command);
  if (PYDANTIC.test(code)) return 'pydantic';
  const isScript = SCRIPT_FILE.test(fileName) || (SCRIPT_STATEMENT.test(code) && !/\.py$/i.test(fileName));
  if (ZOD_IMPORT.test(code) || ((isScript || SCRIPT.test(code)) && ZOD_CALL.test(code))) return 'zod';
  return isScript ? 'script' : undefined;
}
