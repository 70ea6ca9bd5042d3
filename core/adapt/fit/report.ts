import { inOrder } from '../budget.ts';
import type { ChangeLog } from '../changes.ts';
import { type Field, type Shape, unaliased } from '../shape.ts';
import type { Place } from './place.ts';

/** How a field is sent. Only `enforced` leaves nothing more to the check than Adapt alone does. */
export type Treatment = 'enforced' | 'folded' | 'unlisted' | 'text';
export type FittedField = { field: string; pointer: string; treatment: Treatment };

const MAX_REPEATED_PLACES = 1000;

/** Records what Fit did to each field. Fields inside a text part are not listed. */
export class FitReport {
  private readonly byField = new Map<string, FittedField>();
  private readonly inText: Shape[] = [];
  private readonly typed = new Set<string>();
  private repeats = 0;

  constructor(private readonly log: ChangeLog) {}

  get fields(): FittedField[] {
    return [...this.byField.values()];
  }

  /** Counts one more place of a shared shape. References can multiply those beyond what anyone reads. */
  admitsRepeat(): boolean {
    return ++this.repeats <= MAX_REPEATED_PLACES;
  }

  keep({ pointer }: Shape): void {
    this.typed.add(pointer);
  }

  keepField({ pointer, shape }: Field, { field }: Place): void {
    if (!this.byField.has(field))
      this.byField.set(field, { field, pointer: pointer ?? shape.pointer, treatment: 'enforced' });
  }

  private note(place: Place, fallback: string, treatment: Treatment, message: (name: string) => string): void {
    const field = place.field.replace(/(?:\[\])+$/, '');
    const known = this.byField.get(field);
    const pointer = known?.pointer ?? fallback;
    if (field) this.byField.set(field, { field, pointer, treatment });
    this.log.add(pointer, 'unenforced', message(place.field ? `\`${place.field}\`` : 'the whole answer'));
  }

  asText(shape: Shape, place: Place, isBranch: boolean, pointer = shape.pointer): void {
    this.inText.push(shape);
    const verb = isBranch ? 'can travel' : 'travels';
    this.note(
      place,
      pointer,
      'text',
      (name) => `To fit, ${name} ${verb} as JSON in a string, with its schema in the description.`,
    );
  }

  unlisted(shape: Shape, place: Place): void {
    this.note(place, shape.pointer, 'unlisted', (name) => `To fit, the values of ${name} move into the description.`);
  }

  folded(fields: Field[], place: Place, { listsKeys, isMixed }: { listsKeys: boolean; isMixed: boolean }): void {
    for (const { name, pointer, shape, required } of fields) {
      const checked = [required && 'that it is there', !listsKeys && 'its name', isMixed && 'its type'].filter(Boolean);
      const what = checked.length > 0 ? checked.join(', ').replace(/, (?!.*,)/, ' and ') : 'that it is given only once';
      if (isMixed) this.inText.push(unaliased(shape));
      this.note(
        place.child(name),
        pointer ?? shape.pointer,
        this.byField.get(place.child(name).field)?.treatment === 'text' ? 'text' : 'folded',
        (field) => `To fit, ${field} is sent as an entry in a list. Only local validation checks ${what}.`,
      );
    }
  }

  /** Whether a change that Adapt made before Fit is about a part that is no longer sent as a schema. */
  outdatedTest(): (pointer: string) => boolean {
    const gone = new Set(inOrder(this.inText).flatMap(({ pointer }) => (this.typed.has(pointer) ? [] : pointer)));
    return (pointer) =>
      gone.has(pointer) || (!this.typed.has(pointer) && gone.has(pointer.slice(0, pointer.lastIndexOf('/'))));
  }
}
