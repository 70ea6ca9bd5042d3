import { createContext, type ReactNode } from 'react';
import type { JsonNode } from '../../../core/json/tree.ts';

/** `as` is the element that `draw` gives, and `answer` the answer's index among those that are traced. */
export type ItemsProps = {
  items: JsonNode[];
  as: 'tr' | 'li';
  answer: number;
  draw: (item: JsonNode, index: number) => ReactNode;
};

/** How the items of a list are drawn. It is a context so that a shared link need not load `ItemsInParts`. */
export const ItemsContext = createContext(({ items, draw }: ItemsProps): ReactNode => items.map(draw));
