import { create } from 'zustand';
import type { Batch } from '../../core/cases/batch.ts';

export type SideChoice = { id: string; variant: number };
type Choice = { baseline?: SideChoice; variant?: number };

/** By the batch on show, so that a new batch starts with the one before it. */
export const useSideChoices = create<Record<string, Choice>>(() => ({}));

export const chooseSides = ({ id }: Batch, change: Choice): void =>
  useSideChoices.setState((choices) => ({ [id]: { ...choices[id], ...change } }));
