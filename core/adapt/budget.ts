import { CROWDED_OBJECT } from '../rules/budgets.ts';
import { namesExplanation, namesVerdict } from '../schema/explanations.ts';
import { BUDGETS } from '../schema/subset.ts';
import { allowsNull, childrenOf, type Field, isNull, type Shape, type ShapeOf, unaliased } from './shape.ts';

const MAX_USES = 1e6;

/** Every shape under the roots, parents before their children. */
export function inOrder(roots: Shape[]): Shape[] {
  const finished = new Set<Shape>();
  const visit = (shape: Shape): void => {
    if (finished.has(shape)) return;
    for (const child of childrenOf(shape)) visit(child);
    finished.add(shape);
  };
  roots.forEach(visit);
  return [...finished].reverse();
}

function openUnion(shape: Shape): ShapeOf<'union'> | undefined {
  const real = unaliased(shape);
  return real.kind === 'union' && !real.boxed ? real : undefined;
}

const isOpenOptional = (field: Field): boolean => !field.required && !field.boxed && !field.pinned;

/** Boxed, such a union is a list for each branch, and only prose says to fill exactly one. So it is boxed last. */
const needsSlots = (item: Field | ShapeOf<'union'>): boolean =>
  'branches' in item && item.branches.filter((branch) => !isNull(branch)).length > 1;

function thinOut(fields: Field[]): void {
  const loose = fields.flatMap((field) => (field.boxed ? [] : field.required ? (openUnion(field.shape) ?? []) : field));
  const uses = new Map<Field | ShapeOf<'union'>, number>();
  for (const item of loose) uses.set(item, (uses.get(item) ?? 0) + 1);
  trim(uses, CROWDED_OBJECT - 1);
}

/**
 * Boxes what stands most often first, until the rest fits, and returns what is left. Among equal fields the earliest
 * goes first, as it becomes required and the model may skip optional ones before it. Among unions, the last does.
 */
function trim(uses: Map<Field | ShapeOf<'union'>, number>, limit: number): number {
  let total = [...uses.values()].reduce((sum, times) => sum + times, 0);
  if (total <= limit) return limit - total;
  const fields = [...uses].filter(([item]) => !('branches' in item));
  const unions = [...uses].filter(([item]) => 'branches' in item).reverse();
  const ranked = [...fields, ...unions].sort(
    ([a, aTimes], [b, bTimes]) => Number(needsSlots(a)) - Number(needsSlots(b)) || bTimes - aTimes,
  );
  for (const [item, times] of ranked) {
    if (total <= limit) break;
    item.boxed = true;
    total -= times;
  }
  return limit - total;
}

function isVerdict({ name, shape }: Field): boolean {
  const real = unaliased(shape);
  return (
    namesVerdict(name) || (real.kind === 'scalar' && (real.keywords.type === 'boolean' || 'enum' in real.keywords))
  );
}

/** Null cannot stand for absence where it is a value of its own, unless it is the default and so means the same. */
const needsBothNullAndAbsent = ({ shape }: Field): boolean => allowsNull(shape) && shape.notes?.default !== null;

/** The optional explanations that lead up to a required verdict. */
export function leadingExplanations(fields: Field[]): Field[] {
  const last = fields.findLastIndex((field) => field.required && isVerdict(field));
  return fields.slice(0, Math.max(last, 0)).filter((field) => isOpenOptional(field) && namesExplanation(field.name));
}

/**
 * Marks as few optional fields and unions as it takes to bring a request within its budgets, less what `used` holds
 * already. Each use of a shared shape counts, since how the API counts through references is unknown.
 * With `prefersNull`, spare unions go to optional fields, as null weighs less than a list.
 */
export function fitBudgets(
  roots: Shape[],
  used: { optional: number; unions: number },
  { prefersNull = false } = {},
): void {
  const shapes = inOrder(roots);
  for (const shape of shapes)
    if (shape.kind === 'object' && shape.fields.length >= CROWDED_OBJECT) thinOut(shape.fields);

  const uses = new Map(roots.map((root) => [root, 1]));
  const optional = new Map<Field, number>();
  const unions = new Map<ShapeOf<'union'>, number>();
  // A union at the root may be sent as a property.
  for (const union of roots.map(openUnion)) if (union) unions.set(union, 1);
  for (const shape of shapes) {
    const times = uses.get(shape) ?? 0;
    for (const child of childrenOf(shape)) {
      uses.set(child, Math.min((uses.get(child) ?? 0) + times, MAX_USES));
      const union = (shape.kind === 'object' || shape.kind === 'array') && openUnion(child);
      if (union) unions.set(union, (unions.get(union) ?? 0) + times);
    }
    if (shape.kind === 'object')
      for (const field of shape.fields) if (isOpenOptional(field)) optional.set(field, times);
  }
  let spareUnions = trim(unions, Math.max(BUDGETS.unions - used.unions, 0));
  for (const field of shapes.flatMap((shape) => (shape.kind === 'object' ? leadingExplanations(shape.fields) : []))) {
    const addedUnions = allowsNull(field.shape) ? 0 : (optional.get(field) ?? 0);
    if (addedUnions <= spareUnions && !needsBothNullAndAbsent(field)) {
      field.pinned = 'order';
      spareUnions -= addedUnions;
    } else field.boxed = true;
    optional.delete(field);
  }
  const allowed = Math.max(BUDGETS.optional - used.optional, 0);
  let excess = prefersNull ? [...optional.values()].reduce((sum, times) => sum + times, -allowed) : 0;
  for (const [field, times] of optional) {
    if (excess <= 0) break;
    if (times > spareUnions || allowsNull(field.shape) || openUnion(field.shape)) continue;
    field.pinned = 'budget';
    optional.delete(field);
    spareUnions -= times;
    excess -= times;
  }
  trim(optional, allowed);
}
