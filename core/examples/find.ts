import type { Draft } from '../draft/draft.ts';
import { SAMPLE_ANSWERS } from './answers.ts';
import { draftOf, EXAMPLES, FULL_EXAMPLE_TITLE } from './gallery.ts';
import { answerFor, type SampleAnswer } from './sample.ts';

/** The sample answer of the example that this draft is, as long as it asks what the example does. */
export async function findSample(draft: Draft): Promise<SampleAnswer | undefined> {
  if (draft.title === FULL_EXAMPLE_TITLE)
    return answerFor(draft, await (await import('./invoices/example.ts')).fullExample());
  const example = EXAMPLES.find(({ title }) => title === draft.title);
  return example && answerFor(draft, { draft: draftOf(example), answers: SAMPLE_ANSWERS[example.id] ?? [] });
}
