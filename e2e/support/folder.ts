import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A temporary folder to serve. It has a parent of its own, for files that must stay out of reach. */
export class Project {
  private readonly parent = mkdtempSync(join(tmpdir(), 'formwork-folder-'));
  readonly root = join(this.parent, 'project');

  constructor(files: Record<string, string | Uint8Array>) {
    mkdirSync(this.root);
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  path(path: string): string {
    return join(this.root, path);
  }

  read(path: string): string {
    return readFileSync(this.path(path), 'utf8');
  }

  /** Saves as many editors do, by a rename over the file. */
  write(path: string, content: string | Uint8Array): void {
    const temporary = join(this.parent, 'saving');
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(temporary, content);
    renameSync(temporary, this.path(path));
  }

  replace(path: string, before: string, after: string): void {
    this.write(path, this.read(path).replace(before, after));
  }

  list(): string[] {
    return readdirSync(this.root, { recursive: true, encoding: 'utf8' }).sort();
  }

  remove(): void {
    rmSync(this.parent, { recursive: true, force: true });
  }
}
