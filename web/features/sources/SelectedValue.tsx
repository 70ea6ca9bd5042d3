import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Toggle } from '../../ui/controls.tsx';
import type { SourcesState } from './context.ts';
import { NotFound, Quote } from './SourceNote.tsx';
import { nameOf, placeLabel, placesOf, type ShownValue } from './values.ts';

const DERIVATIONS = {
  choice: 'Not quoted from the input: one of the schema’s choices.',
  'free-text': 'Not quoted from the input: the model’s own words.',
  computed: 'Not quoted from the input: it looks calculated.',
};

function findingOf(value: ShownValue, { parts, placeIndex }: SourcesState): ReactNode {
  const { status, derivation, match, chosen } = value;
  const place = placesOf(value)[placeIndex];
  if (status === 'off') return 'Search is turned off for this field.';
  if (status === 'derived') return derivation ? DERIVATIONS[derivation] : 'Not quoted from the input.';
  if (status === 'unknown') return 'It may be in a part of the input that has no text to search.';
  if (!place) return <NotFound />;
  const where = `${place.page === undefined ? 'in the' : 'on'} ${placeLabel(place, parts)}`;
  const quote = placeIndex === chosen && match !== 'exact' && <Quote value={value} />;
  return (
    <>
      {status === 'close' && <NotFound />} {status === 'close' ? 'Closest' : 'Found'} {where}
      {quote && <>: {quote}</>}
    </>
  );
}

/** What is known of the selected value, with its other places and its field's switch. */
export function SelectedValue({ value, sources }: { value: ShownValue; sources: SourcesState }): ReactElement {
  const { placeIndex, stepPlace, switches } = sources;
  const count = placesOf(value).length;
  return (
    <>
      <div aria-live="polite" className="space-y-0.5">
        <p className="line-clamp-2" title={value.text}>
          <bdi className="code mr-2 text-key">{nameOf(value)}</bdi>{' '}
          <bdi className="font-medium">{value.text.slice(0, 200)}</bdi>
        </p>
        <p className="text-muted">{findingOf(value, sources)}</p>
      </div>
      <div className="-mx-1 flex flex-wrap items-center justify-between gap-x-3 text-muted empty:hidden">
        {switches && (
          <Toggle
            title={`Applies to ${value.field || 'the value'} in every answer of this draft`}
            checked={!switches.off?.includes(value.field)}
            onChange={(isOn) => switches.onSwitch(value.field, !isOn)}
          >
            Look for this field
          </Toggle>
        )}
        {count > 1 && (
          <div className="ml-auto flex items-center gap-0.5">
            <Button icon={ChevronLeft} label="Previous match" onClick={() => stepPlace(-1)} />
            <span aria-live="polite" className="tabular-nums">
              Place {placeIndex + 1} of {count}
            </span>
            <Button icon={ChevronRight} label="Next match" onClick={() => stepPlace(1)} />
          </div>
        )}
      </div>
    </>
  );
}
