import { inWords } from './described.ts';

/** A model writes fields in order, so an explanation informs only the verdicts that come after it. */

const EXPLANATION =
  /\b(?:reason(?:s|ing)?|rationale|explanations?|justifications?|analysis|critique|evidence|thinking|thoughts?|scratchpad|why)$|^(?:reason(?:s|ing)?|rationale|explanation|justification) (?:for|of|behind|steps|text)\b/i;
const VERDICT =
  /\b(?:decision|verdict|ruling|judge?ment|answer|conclusion|classification|label|category|sentiment|score|grade|rating|recommendation|approved|passed|allowed|correct|valid)$|^(?:is|should) /i;
/** Every name that `EXPLANATION` matches holds one of these, so most need not be put into words. */
const TELLTALE = /reason|rationale|explanation|justification|analysis|critique|evidence|think|thought|scratchpad|why/i;

export const namesExplanation = (name: string): boolean => TELLTALE.test(name) && EXPLANATION.test(inWords(name));

export const namesVerdict = (name: string): boolean => VERDICT.test(inWords(name));
