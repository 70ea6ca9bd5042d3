import { resolvePath } from './paths.ts';

/** Hands out paths beside a draft file that no other file has, in any letter case. */
export class FreePaths {
  private readonly taken: Set<string>;

  constructor(
    private readonly draftPath: string,
    used: string[],
    private readonly exists?: (path: string) => boolean,
  ) {
    this.taken = new Set([draftPath, ...used].map((path) => path.toLowerCase()));
  }

  /** False if the path is not free. */
  claim(path: string): boolean {
    if (this.taken.has(path.toLowerCase()) || this.exists?.(path)) return false;
    this.taken.add(path.toLowerCase());
    return true;
  }

  claimNumbered(name: string, extension: string): string {
    for (let number = 1; ; number++) {
      const path = resolvePath(this.draftPath, `${name}${number > 1 ? `-${number}` : ''}${extension}`);
      if (this.claim(path)) return path;
    }
  }
}
