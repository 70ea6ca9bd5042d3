import { LIMITS } from '../limits.ts';
import { unescaped } from './escapes.ts';

/** `at` is where its text starts, and `unset` names what the shell would have filled in, which stays as written. */
export type Word = { text: string; at: number; unset: string[] };

/** `input` is a heredoc, or what `cat` or `echo` pipes in. */
export type Command = { words: Word[]; input?: Word; inputFile?: string; outputFile?: string };

export class ShellError extends Error {
  constructor(
    message: string,
    readonly at: number,
  ) {
    super(message);
  }
}

/** Space between words. A command copied from a web page often has spaces, or an empty line, after a line's closing `\`. */
const GAP = /(?:[^\S\n]|[\\^`][^\S\n]*\n(?:[^\S\n]*\n(?=[^\S\n]*["'-]))?|\n(?=[^\S\n]+-))*(?:#[^\n]*)?/y;
const OPERATOR = /<<<|<<-?|&&|\|\||\d?>>?&?|[<|;&\n)]/y;
const VARIABLE = /\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)(?::?([-=?])([^}]*))?\})/y;
const QUOTED = { "'": /'([^']*)'/y, $: /\$'([^'\\]*(?:\\.[^'\\]*)*)'/sy };
const LINE = /[^\n]*\n?/y;
const ASSIGNMENT = /^([A-Za-z_]\w*)=/;
const MAX_NESTING = 16;

/** Splits shell text into commands. Nothing is run; only `cat`, `echo` and variables that the text sets are followed. */
export class Shell {
  readonly files = new Map<string, Word>();
  private readonly variables = new Map<string, Word>();
  private depth = 0;

  constructor(
    private readonly text: string,
    private at: number,
  ) {}

  get offset(): number {
    return this.at;
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  /** The commands of the next line, with its heredocs read. Inside `$(…)` a bracket ends the line too. */
  line(): Command[] {
    let command: Command = { words: [] };
    const commands = [command];
    const piped = new Set<Command>();
    const heredocs: (() => void)[] = [];
    while (this.take(heredocs.length > 0 ? /(?:[^\S\n]|\\\n)*/y : GAP) && this.at < this.text.length) {
      if (this.depth > 0 && this.text[this.at] === ')') break;
      const operator = this.take(OPERATOR)?.[0];
      if (operator === '\n') break;
      if (!operator) command.words.push(this.word());
      else if (/[<>]/.test(operator)) this.redirect(command, operator, heredocs);
      else {
        command = { words: [] };
        commands.push(command);
        if (operator !== '|') continue;
        piped.add(command);
        if (heredocs.length === 0) this.take(/\s*/y);
      }
    }
    for (const read of heredocs) read();
    for (const [index, each] of commands.entries()) {
      if (piped.has(each)) each.input ??= this.printedBy(commands[index - 1]);
      this.remember(each);
    }
    return commands;
  }

  private redirect(command: Command, operator: string, heredocs: (() => void)[]): void {
    this.take(/[^\S\n]*/y);
    const start = this.at;
    const word = this.word();
    const isLiteral = /['"\\]/.test(this.text.slice(start, this.at));
    if (operator === '<<<') command.input = word;
    else if (operator === '<') command.inputFile = word.text;
    else if (operator === '>') command.outputFile = word.text;
    else if (operator.startsWith('<<')) heredocs.push(() => (command.input = this.heredoc(word.text, isLiteral)));
  }

  private heredoc(mark: string, isLiteral: boolean): Word {
    const word: Word = { text: '', at: this.at, unset: [] };
    let end = this.at;
    for (let line = this.take(LINE)?.[0] ?? ''; line.trim() !== mark; line = this.take(LINE)?.[0] ?? '') {
      if (line === '') throw new ShellError(`This heredoc has no closing \`${mark}\` line.`, word.at);
      end = this.at;
    }
    if (isLiteral) return { ...word, text: this.text.slice(word.at, end) };
    const after = this.at;
    for (this.at = word.at; this.at < end; ) this.expand(word, /[$`\\\n]/);
    this.at = after;
    return word;
  }

  private word(): Word {
    const word: Word = { text: '', at: this.at, unset: [] };
    while (this.at < this.text.length && !/[\s<>|;&)]/.test(this.text.charAt(this.at))) {
      const start = this.at;
      const plain = this.take(QUOTED["'"])?.[1];
      const escaped = plain === undefined ? this.take(QUOTED.$)?.[1] : undefined;
      if (plain !== undefined || escaped !== undefined) word.text += plain ?? unescaped(escaped ?? '');
      else if (this.text[start] === "'")
        throw new ShellError("This quote is not closed. Inside single quotes, an apostrophe is `'\\''`.", start);
      else if (this.take(/"/y)) {
        while (!this.take(/"/y)) {
          if (this.at >= this.text.length) throw new ShellError('This quote is not closed.', start);
          this.expand(word, /[$`"\\\n]/);
        }
      } else this.expand(word, /./s);
    }
    return word;
  }

  /** Adds the next piece to a word. A backslash escapes only what `escapable` matches. */
  private expand(word: Word, escapable: RegExp): void {
    const start = this.at;
    const next = this.text.charAt(start + 1);
    if (this.text[start] === '\\' && escapable.test(next)) {
      word.text += next === '\n' ? '' : next;
      this.at += 2;
      return;
    }
    const [variable, bare, braced, operator, fallback] = this.take(VARIABLE) ?? [];
    if (!variable && !this.take(/\$\(/y)) {
      word.text += this.take(/[\w+/=]+|./sy)?.[0];
      return;
    }
    const value = variable ? this.variables.get(bare ?? braced ?? '') : this.substitution(start);
    const given = value?.text ?? (operator === '?' ? undefined : fallback);
    if (value && word.text === '') word.at = value.at;
    word.text += given ?? this.text.slice(start, this.at);
    const unset = given === undefined ? [variable ? `$${bare ?? braced}` : '$(…)'] : (value?.unset ?? []);
    word.unset = [...new Set([...word.unset, ...unset])];
    if (word.text.length > LIMITS.requestBytes) throw new ShellError('This is longer than a request may be.', start);
  }

  private substitution(start: number): Word | undefined {
    if (++this.depth > MAX_NESTING) throw new ShellError(`\`$(\` is nested more than ${MAX_NESTING} deep.`, start);
    let last: Command | undefined;
    while (!this.take(/\s*\)/y)) {
      if (this.at >= this.text.length) throw new ShellError('This `$(` is not closed.', start);
      last = this.line().at(-1);
    }
    this.depth--;
    const printed = this.printedBy(last);
    return printed && { ...printed, text: printed.text.trimEnd() };
  }

  private printedBy(command: Command | undefined): Word | undefined {
    const [name, ...rest] = command?.words ?? [];
    if (name?.text === 'echo' || name?.text === 'printf') return rest.at(-1);
    return name?.text === 'cat' ? (command?.input ?? this.files.get(rest[0]?.text ?? '')) : undefined;
  }

  private remember(command: Command): void {
    const printed = this.printedBy(command);
    if (command.outputFile && printed) this.files.set(command.outputFile, printed);
    for (const word of command.words) {
      const [assignment, name] = ASSIGNMENT.exec(word.text) ?? [];
      if (assignment && name) this.variables.set(name, { ...word, text: word.text.slice(assignment.length) });
      else if (word.text !== 'export') break;
    }
  }
}
