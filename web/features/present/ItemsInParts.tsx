import { type ReactNode, startTransition, useEffect, useRef, useState } from 'react';
import type { JsonNode } from '../../../core/json/tree.ts';
import { useIsPrinting } from '../../ui/printing.ts';
import { useIsNear } from '../document/hooks.ts';
import { useSelectedOffset } from '../sources/context.ts';
import type { ItemsProps } from './items.ts';

/** In values. A list of up to `DRAWN_WHOLE` is drawn at once, so that the browser's own search finds all of it. */
const DRAWN_WHOLE = 400;
const PART_SIZE = 100;
const ITEM_HEIGHT = 44;

const sizeOf = ({ children = [] }: JsonNode): number => children.reduce((sum, child) => sum + sizeOf(child), 1);

/** `first` is the index of the part's first item in the list. */
type Part = { first: number; items: JsonNode[]; size: number };

function partsOf(items: JsonNode[]): Part[] {
  const parts: Part[] = [];
  for (const [first, item] of items.entries()) {
    if ((parts.at(-1)?.size ?? PART_SIZE) >= PART_SIZE) parts.push({ first, items: [], size: 0 });
    const part = parts.at(-1) as Part;
    part.items.push(item);
    part.size += sizeOf(item);
  }
  return parts;
}

function Gap({ as: Element, height, onNear }: { as: ItemsProps['as']; height: number; onNear: () => void }): ReactNode {
  const ref = useRef<HTMLTableRowElement & HTMLLIElement>(null);
  const isNear = useIsNear(ref);
  useEffect(() => {
    if (isNear) startTransition(onNear);
  }, [isNear, onNear]);
  return <Element ref={ref} aria-hidden className="invisible cards:block" style={{ height }} />;
}

type PartProps = ItemsProps & { first: number; isNeeded: boolean; isPrinting: boolean };

/** Holds its place until it is needed or comes near the window, and then stays drawn. */
function LazyPart({ first, items, as, draw, isNeeded, isPrinting }: PartProps): ReactNode {
  const [isDrawn, setDrawn] = useState(isNeeded);
  if (isNeeded && !isDrawn) setDrawn(true);
  if (isDrawn || isPrinting) return items.map((item, index) => draw(item, first + index));
  return <Gap as={as} height={items.length * ITEM_HEIGHT} onNear={() => setDrawn(true)} />;
}

/** Draws a long list a part at a time. */
export function ItemsInParts(props: ItemsProps): ReactNode {
  const isPrinting = useIsPrinting();
  const selected = useSelectedOffset(props.answer) ?? -1;
  const parts = partsOf(props.items);
  const isShort = parts.reduce((sum, { size }) => sum + size, 0) <= DRAWN_WHOLE;
  return parts.map(({ first, items }) => (
    <LazyPart
      {...props}
      key={first}
      first={first}
      items={items}
      isPrinting={isPrinting}
      isNeeded={isShort || first === 0 || items.some(({ start, end }) => start <= selected && selected < end)}
    />
  ));
}
