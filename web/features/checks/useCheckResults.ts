import { useEffect, useState } from 'react';
import type { CheckResult } from '../../../core/checks/result.ts';
import { runChecks } from '../../../core/checks/run.ts';
import type { Check } from '../../../core/draft/draft.ts';
import type { Described } from '../../../core/schema/described.ts';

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
    void runChecks(checks, [json], schema).then(([results]) => isCurrent && setDone({ checks, json, schema, results }));
    return () => {
      isCurrent = false;
    };
  }, [checks, json, schema]);
  return done?.checks === checks && done.json === json && done.schema === schema ? done.results : undefined;
}
