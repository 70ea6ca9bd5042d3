import { createContext, use } from 'react';
import type { InputPart } from '../../../core/sources/input.ts';
import type { Tracer } from './tracer.ts';
import type { Search } from './useTrace.ts';
import type { ShownValue } from './values.ts';

export type Switches = { off: string[] | undefined; onSwitch: (field: string, isOff: boolean) => void };

/** What the input and the answer of one pair share. */
export type SourcesState = Search & {
  /** Prefixes the ids of this pair's elements. */
  scope: string;
  parts: InputPart[];
  files: Tracer['files'];
  /** By id, in the order of the answers. */
  values: ReadonlyMap<string, ShownValue>;
  isSimulated: boolean;
  isCutOff: boolean;
  switches?: Switches;
  isOpen: boolean;
  /** Whether the user opened or closed the input, which may also start open. */
  isChosen: boolean;
  selected?: ShownValue;
  /** Which of the selected value's places is marked. */
  placeIndex: number;
  /** Opens the input, at a value if one is given. */
  open: (id?: string) => void;
  stepPlace: (step: number) => void;
  close: () => void;
};

export const SourcesContext = createContext<SourcesState | undefined>(undefined);

export const useSources = (): SourcesState | undefined => use(SourcesContext);

/** The offset of the selected value, if it is in this answer. */
export function useSelectedOffset(answer: number | undefined): number | undefined {
  const selected = useSources()?.selected;
  return selected?.answer === answer ? selected?.offset : undefined;
}

export const elementId = (scope: string, name: string): string => `${scope}${name}`;
