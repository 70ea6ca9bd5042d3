import { exceedsBytes, LIMITS, megabytes } from '../../../limits.ts';
import type { ImportOptions } from '../../found.ts';
import { withLf } from '../../notes.ts';

/** A file of the program: its path from the main file's folder, and where its text starts in `Modules.text`. */
export type Module = { path: string; start: number; text: string };

const MAX_MODULES = 200;
/** How far above the main file a package's root is looked for. */
const ROOTS = ['', '../', '../../', '../../../', '../../../../'];

export const memberPath = (module: string, name: string): string => module + (module.endsWith('.') ? '' : '.') + name;

const baseName = (path: string): string => path.replace(/^.*[\\/]/, '');

function normalised(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/').filter(Boolean)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else parts.push(part);
  }
  return parts.join('/');
}

/**
 * The main file and the files that it imports, as one text, so that one syntax tree holds them all. A file is read
 * only once a schema needs a name from it: `find` notes what is missing, and `load` fetches it for the next pass.
 */
export class Modules {
  text: string;
  private readonly all: Module[];
  private readonly byPath = new Map<string, Module | undefined>();
  private readonly wanted = new Map<string, string[]>();

  constructor(
    main: string,
    private readonly options: ImportOptions,
  ) {
    this.text = main;
    this.all = [{ path: baseName(options.fileName ?? ''), start: 0, text: main }];
    this.byPath.set(baseName(options.fileName ?? ''), this.all[0]);
  }

  at(offset: number): Module {
    return this.all.findLast(({ start }) => start <= offset) as Module;
  }

  /** Whether the program spells out a path below this name, which may then be a package with no `__init__.py`. */
  isPackageName(name: string): boolean {
    return this.options.readFile !== undefined && this.text.includes(`import ${name}.`);
  }

  /** The module that an import at `offset` means by a dotted name. */
  find(dotted: string, offset: number): Module | undefined {
    const dots = dotted.search(/[^.]|$/);
    const path = dotted.slice(dots).replaceAll('.', '/');
    const folders = dots > 0 ? [this.at(offset).path.replace(/[^/]*$/, '') + '../'.repeat(dots - 1)] : ROOTS;
    const candidates = folders
      .flatMap((folder) => {
        const isFile = path !== '' && (dots > 0 || folder === '' || path.includes('/'));
        return [`${folder}${path}/__init__.py`, ...(isFile ? [`${folder}${path}.py`] : [])];
      })
      .map(normalised);
    const first = candidates.find((each) => !this.byPath.has(each) || this.byPath.get(each));
    if (first && !this.byPath.has(first)) this.wanted.set(first, candidates);
    return first ? this.byPath.get(first) : undefined;
  }

  /** Whether it found any new file. */
  async load(): Promise<boolean> {
    let isNew = false;
    for (const candidates of this.wanted.values()) {
      for (const path of candidates) {
        if (!this.byPath.has(path)) {
          const text = await this.options.readFile?.(path);
          this.byPath.set(path, text === undefined ? undefined : this.add(path, `${withLf(text)}\n`));
          isNew ||= text !== undefined;
        }
        if (this.byPath.get(path)) break;
      }
    }
    this.wanted.clear();
    return isNew;
  }

  private add(path: string, text: string): Module {
    // `../billing/models.py` and `models.py` may be one file.
    const isSame = (other: Module): boolean => baseName(other.path) === baseName(path) && other.text === text;
    const same = baseName(path) !== '__init__.py' && this.all.find(isSame);
    if (same) return same;
    const module = { path, start: this.text.length, text };
    this.text += text;
    if (this.all.push(module) > MAX_MODULES || exceedsBytes(this.text, LIMITS.schemaBytes))
      throw new Error(`what it imports is over the limit of ${MAX_MODULES} files or ${megabytes(LIMITS.schemaBytes)}.`);
    return module;
  }
}
