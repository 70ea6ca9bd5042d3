import { useEffect, useState } from 'react';
import type { CheckResult } from '../../../core/checks/result.ts';
import { runChecks } from '../../../core/checks/run.ts';
import type { Check } from '../../../core/draft/draft.ts';
import type { Described } from '../../../core/schema/described.ts';

/** A slow expression would otherwise cost a second for each key typed. */
const TYPING_MS = 150;

/** Undefined until these very checks have run on this very answer. */
export function useCheckResults(
  checks: Check[],
  json: string | undefined,
  schema: Described,
): CheckResult[] | undefined {
  const [done, setDone] = useState<{ checks: Check[]; json: string; schema: Described; results?: CheckResult[] }>();
  useEffect(() => {
    if (json === undefined) return;
    let isCurrent = true;
    const run = async (): Promise<void> => {
      const [results] = await runChecks(checks, [json], schema);
      if (isCurrent) setDone({ checks, json, schema, results });
    };
    const timer = setTimeout(run, done?.json === json ? TYPING_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [checks, json, schema]);
  return done?.checks === checks && done.json === json && done.schema === schema ? done.results : undefined;
}
