import { CROWDED_OBJECT } from '../rules/budgets.ts';
import { BUDGETS } from '../schema/subset.ts';
import { childrenOf, type Field, type Shape, type ShapeOf, unaliased } from './shape.ts';

const MOST_USES = 1e6;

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

const isOpenOptional = (field: Field): boolean => !field.required && !field.boxed;

function thinOut(fields: Field[]): void {
  const isLoose = (field: Field): boolean => !field.boxed && (!field.required || openUnion(field.shape) !== undefined);
  const loose = fields.filter(isLoose);
  for (const field of loose.slice(CROWDED_OBJECT - 1)) {
    const union = openUnion(field.shape);
    if (!field.required) field.boxed = true;
    else if (union) union.boxed = true;
  }
}

/** Boxes what stands most often first, and among equals what stands last, until the rest fits. */
function trim(uses: Map<{ boxed?: boolean }, number>, limit: number): void {
  let total = [...uses.values()].reduce((sum, times) => sum + times, 0);
  if (total <= limit) return;
  for (const [item, times] of [...uses].reverse().sort(([, a], [, b]) => b - a)) {
    if (total <= limit) break;
    item.boxed = true;
    total -= times;
  }
}

/**
 * Marks as few optional fields and unions as it takes to bring a request within its budgets, less what `used` holds
 * already. Each use of a shared shape counts, since how the API counts through references is unknown.
 */
export function fitBudgets(roots: Shape[], used: { optional: number; unions: number }): void {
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
      uses.set(child, Math.min((uses.get(child) ?? 0) + times, MOST_USES));
      const union = (shape.kind === 'object' || shape.kind === 'array') && openUnion(child);
      if (union) unions.set(union, (unions.get(union) ?? 0) + times);
    }
    if (shape.kind === 'object')
      for (const field of shape.fields) if (isOpenOptional(field)) optional.set(field, times);
  }
  trim(optional, Math.max(BUDGETS.optional - used.optional, 0));
  trim(unions, Math.max(BUDGETS.unions - used.unions, 0));
}
