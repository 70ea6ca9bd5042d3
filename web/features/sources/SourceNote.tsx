import { FileQuestionMark } from 'lucide-react';
import type { ReactElement } from 'react';
import type { InputPart } from '../../../core/sources/input.ts';
import { Unbroken } from '../../ui/Unbroken.tsx';
import { splitAtDifference } from './difference.ts';
import { isUnsourced, placeLabel, type ShownValue } from './values.ts';

const MAX_QUOTED = 60;
const CONTEXT = 24;

const clip = (text: string): string => (text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text);

/** What the input says, with the part of a near miss that differs underlined. */
export function Quote({ value: { quote = '', text, isNumber, status } }: { value: ShownValue }): ReactElement {
  if (status !== 'close')
    return (
      <>
        “
        {
          <bdi>
            <Unbroken>{clip(quote)}</Unbroken>
          </bdi>
        }
        ”
      </>
    );
  const [before, differing, after] = splitAtDifference(quote, text, isNumber);
  return (
    <>
      “
      <bdi>
        {before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before}
        <b className="font-semibold text-ink underline decoration-2 decoration-warn underline-offset-2">
          {clip(differing)}
        </b>
        {after.length > CONTEXT ? `${after.slice(0, CONTEXT)}…` : after}
      </bdi>
      ”
    </>
  );
}

export function NotFound(): ReactElement {
  return (
    <span className="rounded bg-warn-soft box-decoration-clone px-1.5 py-px font-medium text-warn">
      <FileQuestionMark className="mr-1 inline size-[1.1em]! align-[-0.2em]" />
      Not in the document
    </span>
  );
}

type Props = { id: string; value: ShownValue; parts: InputPart[]; isBrief?: boolean; className: string };

/** Where a value was found, or that it was not. A brief note, for a table's cell, leaves out what is as expected. */
export function SourceNote({ id, value, parts, isBrief, className }: Props): ReactElement | null {
  const { status, match, places, chosen } = value;
  const place = places[chosen];
  const look = `font-normal font-sans text-muted ${className}`;
  if (isUnsourced(value))
    return (
      <span id={id} className={look}>
        <NotFound />
        {status === 'close' && (
          <>
            {' '}
            closest: <Quote value={value} />
          </>
        )}
      </span>
    );
  const note =
    status === 'found' && place ? (
      <>
        {placeLabel(place, parts)}
        {match !== 'exact' && (
          <>
            , <Quote value={value} />
          </>
        )}
      </>
    ) : (
      status === 'off' && 'switched off'
    );
  return note ? (
    <span id={id} hidden={isBrief} className={look}>
      {note}
    </span>
  ) : null;
}
