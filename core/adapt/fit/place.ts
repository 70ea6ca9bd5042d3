import { childPointer, fieldOf } from '../../json/pointer.ts';

/** A place in the answer, with the fields at or below it that must stay enforced. */
export class Place {
  private constructor(
    private readonly pointer: string,
    private readonly enforced: readonly string[],
    /** Nothing here may be given up. */
    readonly isEnforced: boolean,
  ) {}

  static root(enforced: readonly string[] = []): Place {
    return new Place('', enforced, false);
  }

  /** As `lines[].note`. */
  get field(): string {
    return fieldOf(this.pointer);
  }

  /** Whether this or something below it must stay enforced. */
  get isGuarded(): boolean {
    return this.isEnforced || this.enforced.length > 0;
  }

  child(step: string | 0): Place {
    const pointer = childPointer(this.pointer, step);
    if (this.enforced.length === 0) return new Place(pointer, this.enforced, this.isEnforced);
    const field = fieldOf(pointer);
    const below = this.enforced.filter(
      (each) => each.startsWith(field) && /^(?:$|[.[])/.test(each.slice(field.length)),
    );
    return new Place(pointer, below, this.isEnforced || below.includes(field));
  }

  /** The same, for callers that do not need `field`: most of a large schema is unguarded, and needs no pointers. */
  guarded(step: string | 0): Place {
    return this.enforced.length === 0 ? this : this.child(step);
  }
}
