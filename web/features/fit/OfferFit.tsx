import type { ReactElement } from 'react';
import type { DraftFinding } from '../../../core/draft/analyse.ts';
import { fitLabel, turnFitOn } from '../../state/adapt.ts';
import { Button } from '../../ui/Button.tsx';

export function OfferFit({
  finding: { fit },
  className,
}: {
  finding: DraftFinding;
  className: string;
}): ReactElement | null {
  if (fit === undefined) return null;
  return (
    <Button className={`text-accent! ${className}`} aria-label={fitLabel(fit)} onClick={() => turnFitOn(fit)}>
      Fit
    </Button>
  );
}
