import type { Json } from '../../json/value.ts';
import { type Code, list, literalWriter, piecesOf, printer, quote } from '../layout.ts';

export const print = printer('    ', 88);

/** Two empty lines, as between Python's top-level definitions. */
export const GAP = '\n\n\n';

export function text(value: string, write = quote): Code {
  const pieces = piecesOf(value).map((piece) => write(piece));
  return pieces.length === 1 ? pieces : list('(', pieces, ')', { broken: true, separator: '' });
}

function scalar(value: Json): Code {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return typeof value === 'string' ? text(value) : String(value ?? 'None');
}

export const literal = literalWriter({ scalar, key: quote, object: (entries) => list('{', entries, '}') });

const STANDARD = new Set(['base64', 'datetime', 'fractions', 'ipaddress', 'json', 'pathlib', 're', 'typing', 'uuid']);

/** Collects what the code uses, and writes the imports in isort's order. */
export class Imports {
  /** The comment on each module's line, if any. */
  private readonly modules = new Map<string, string | undefined>();
  private readonly names = new Map<string, Set<string>>();

  module(module: string, comment?: string): string {
    this.modules.set(module, comment);
    return module;
  }

  from(module: string, name: string): string {
    this.names.set(module, (this.names.get(module) ?? new Set<string>()).add(name));
    return name;
  }

  has(name: string): boolean {
    return [...this.names.values()].some((names) => names.has(name));
  }

  toString(): string {
    const groups: string[][] = [[], [], []];
    const groupOf = (module: string) => groups[module === '__future__' ? 0 : STANDARD.has(module) ? 1 : 2];
    for (const module of [...this.modules.keys()].sort()) {
      const comment = this.modules.get(module);
      groupOf(module)?.push(`import ${module}${comment ? `  # ${comment}` : ''}`);
    }
    for (const module of [...this.names.keys()].sort())
      groupOf(module)?.push(`from ${module} import ${[...(this.names.get(module) ?? [])].sort().join(', ')}`);
    return groups.flatMap((group) => group.join('\n') || []).join('\n\n');
  }
}
