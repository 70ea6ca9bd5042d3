import type { ReactElement } from 'react';
import { variantLetter } from '../../../core/cases/batch.ts';

export function Letter({ variant }: { variant: number }): ReactElement {
  return (
    <span className="inline-flex size-5 shrink-0 items-center justify-center rounded bg-accent-soft font-semibold text-accent text-xs">
      {variantLetter(variant)}
    </span>
  );
}

/** The heading of a table's column that is repeated for each variant. */
export function VariantHeading({ variant, of, text }: { variant: number; of: number; text: string }): ReactElement {
  return (
    <th className="text-right!">
      {text} {of > 1 && <Letter variant={variant} />}
    </th>
  );
}
