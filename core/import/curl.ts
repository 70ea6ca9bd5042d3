import { BETA_HEADER, betasIn } from '../api/betas.ts';
import { isObject } from '../json/value.ts';
import { type Found, failed, failedAt, lineAt } from './found.ts';
import { readValues } from './json.ts';
import { noteOn, withLf } from './notes.ts';
import { type Command, Shell, ShellError, type Word } from './shell.ts';
import { whereIn } from './url.ts';

/** The first line that is shell rather than prose, after any prompt sign. */
const SCRIPT_START = /^[ \t]*(?:[$%>] )?(?=(?:curl(?:\.exe)?|cat|echo|printf|export)\s|[A-Za-z_]\w*=)/m;
const OPTION = /^(?:-[sSLNfivk]*([dH])|--(data(?:-raw|-binary|-ascii)?|json|header)(?:=|$))/;
const CREDENTIAL = /authorization|key|token|cookie|secret/;

const isCurl = ({ words }: Command): boolean => words.slice(0, 4).some(({ text }) => /^curl(?:\.exe)?$/.test(text));

/** Of the headers only the names and the betas are read, so that no credential can reach a draft or a note. */
function optionsOf({ words }: Command): { data?: Word; headers: string[]; betas: string[]; others: string[] } {
  const options: ReturnType<typeof optionsOf> = { headers: [], betas: [], others: [] };
  const rest = words.values();
  for (const word of rest) {
    const [flag, short, long] = OPTION.exec(word.text) ?? [];
    const value = flag === word.text ? rest.next().value : { ...word, text: word.text.slice(flag?.length) };
    if (!flag) options.others.push(word.text);
    else if (short !== 'H' && long !== 'header') options.data = value;
    else {
      const [, name = 'a header', content] = /^([\w-]+):(.*)/s.exec(value?.text ?? '') ?? [];
      if (name.toLowerCase() === BETA_HEADER) options.betas.push(content ?? '');
      else options.headers.push(name.toLowerCase());
    }
  }
  return options;
}

function requestOf(command: Command, shell: Shell, text: string): Found {
  const { data, headers, betas, others } = optionsOf(command);
  if (!data) return failedAt('This curl command sends no body: it has no `-d`.', text, command.words[0]?.at ?? 0);
  const named = data.text.startsWith('@') ? data.text.slice(1) : undefined;
  const file = named === '-' ? command.inputFile : named;
  const body = named === undefined ? data : file ? shell.files.get(file) : command.input;
  if (!body) {
    const source = file ? `the file \`${file}\`` : 'another command';
    const message = `curl reads the body from ${source}, which is not here. Import that body itself.`;
    return { ...failedAt(message, text, data.at), cause: 'body-elsewhere' };
  }
  const values = readValues(body.text);
  if ('kind' in values) {
    const unset = noteOn(' The shell would fill in', body.unset).join('');
    const line = lineAt(text, body.at) + (values.line ?? 1) - 1;
    return failed(`The body is not JSON. ${values.message}${unset}`, line);
  }
  const value = values.roots[0]?.value;
  if (!isObject(value) || values.roots.length > 1) return failedAt('The body must be one JSON object.', text, body.at);

  const { where, notes } = whereIn(others.join(' '));
  const secret = headers.filter((name) => CREDENTIAL.test(name));
  const plain = headers.filter((name) => !secret.includes(name) && name !== 'content-type');
  notes.push(
    ...noteOn('Credentials are never kept', secret),
    ...noteOn('Formwork sets its own headers, so these were not imported', plain),
    ...noteOn('The command does not set these, so they stay in the body as written', body.unset),
    ...values.notes,
  );
  if (text.slice(shell.offset).trim() !== '')
    notes.push(`The text from line ${lineAt(text, shell.offset)} on was not imported.`);
  return {
    kind: 'request',
    form: 'A request as a curl command',
    body: value,
    where: { ...where, betas: betasIn(betas) },
    notes,
  };
}

/** The request that the first curl command with a body would send. */
export function readCurl(source: string): Found {
  const text = withLf(source);
  const start = SCRIPT_START.exec(text);
  const shell = new Shell(text, start ? start.index + start[0].length : 0);
  let bodiless: Found | undefined;
  try {
    while (shell.offset < text.length) {
      for (const command of shell.line().filter(isCurl)) {
        if (optionsOf(command).data) return requestOf(command, shell, text);
        bodiless ??= requestOf(command, shell, text);
      }
    }
  } catch (error) {
    if (!(error instanceof ShellError)) throw error;
    return bodiless ?? failedAt(error.message, text, error.at);
  }
  return bodiless ?? failed('No curl command was found.');
}
