import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cannotKeep } from '../cli/run/state.ts';

const WRITE_BYTES = 1 << 20;

/** Texts on disk, by number. The file loses its name at once, so it goes with the process however that ends. */
export class ScratchFile {
  private readonly descriptor: number;
  private readonly offsets = [0];
  private unwritten: Buffer[] = [];
  private written = 0;

  constructor(folder: string) {
    const path = join(folder, `scratch-${randomUUID()}`);
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      this.descriptor = openSync(path, 'ax+', 0o600);
      unlinkSync(path);
    } catch (error) {
      throw cannotKeep(error);
    }
  }

  get length(): number {
    return this.offsets.length - 1;
  }

  /** Gives the text's number. */
  add(text: string): number {
    const bytes = Buffer.from(text);
    const end = (this.offsets.at(-1) ?? 0) + bytes.length;
    this.offsets.push(end);
    this.unwritten.push(bytes);
    if (end - this.written >= WRITE_BYTES) this.flush();
    return this.length - 1;
  }

  read(number: number): string {
    const [start = 0, end = 0] = [this.offsets[number], this.offsets[number + 1]];
    if (end > this.written) this.flush();
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.toString('utf8', 0, readSync(this.descriptor, bytes, 0, bytes.length, start));
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private flush(): void {
    const bytes = Buffer.concat(this.unwritten);
    try {
      writeFileSync(this.descriptor, bytes);
    } catch (error) {
      throw cannotKeep(error);
    }
    this.written += bytes.length;
    this.unwritten = [];
  }
}
