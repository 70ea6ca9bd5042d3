import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { Target } from '../../../core/api/endpoint.ts';
import { withExtraSchemas } from '../../../core/culprit/extra-schemas.ts';
import type { Part } from '../../../core/culprit/parts.ts';
import { type CulpritResult, findCulprit, MAX_PROBES } from '../../../core/culprit/search.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { placeInSchema } from '../../../core/draft/place.ts';
import { schemasOfDraft } from '../../../core/draft/schemas.ts';
import { readJson } from '../../../core/json/parse.ts';
import { retryDelay, sleep } from '../../../core/run/retry.ts';
import type { Run } from '../../../core/run/run.ts';
import { walk } from '../../../core/schema/walk.ts';
import { isAccepted } from '../../../core/setup/probe.ts';
import { pluralize } from '../../../core/wording.ts';
import { inWorker } from '../../platform/workers/core.ts';
import { currentDraft } from '../../state/draft.ts';
import { applyFixed } from '../../state/fixes.ts';
import { useRun } from '../../state/run.ts';
import { call, prepare } from '../../state/send.ts';
import { closeDialog, reveal, useTarget } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Callout } from '../../ui/Tone.tsx';
import { SchemaDiffs } from '../schema/SchemaDiffs.tsx';

/** A search costs money, so what it found outlasts the dialog for as long as the run that failed is visible. */
let kept: { run?: Run; target?: Target; before: Draft; result: CulpritResult } | undefined;

/** For a demonstration, the simulator refuses this many properties and takes one fewer. */
const madeUpCeiling = (draft: Draft): number =>
  Math.max(
    schemasOfDraft(withExtraSchemas(draft))
      .filter(({ options }) => options.strict)
      .flatMap(({ text }) => walk(readJson(text)))
      .filter(({ isProperty }) => isProperty).length - 1,
    0,
  );

async function compiles(
  draft: Draft,
  attempt: number,
  whole: Draft,
  signal: AbortSignal,
): Promise<boolean | undefined> {
  const ready = await prepare(draft);
  const reply = await call(
    'run',
    ready.request,
    { ...draft, target: ready.target, ceiling: ready.target === 'simulator' ? madeUpCeiling(whole) : undefined },
    { signal },
  );
  const diagnosis = await inWorker('readReply', ready, reply);
  const { kind, cause, title, apiMessage = '' } = diagnosis;
  if (isAccepted(diagnosis)) return true;
  if (kind === 'too-complex' || cause === 'over-budget') return false;
  // The run that was too complex got past the quota, so that is not zero.
  const delay = retryDelay({ reply, diagnosis }, attempt);
  if (delay === undefined) throw new Error(`The search stopped. ${title}. ${apiMessage}`);
  await sleep(delay, signal);
  return undefined;
}

function SearchResult({ result, before }: { result: CulpritResult; before: Draft }): ReactElement {
  const calls = pluralize(result.calls, 'call');
  if (result.outcome !== 'found') {
    const text =
      result.outcome === 'accepted'
        ? 'The schemas were accepted this time, as they are. Send the request again.'
        : `No change that was tried in ${calls} was accepted. Split the request.`;
    return (
      <Callout tone="hint">
        <p>{text}</p>
      </Callout>
    );
  }
  const { action, parts } = result.change;
  const show = ({ schemaId, pointer }: Part): void => {
    closeDialog();
    const isFurther = !schemasOfDraft(before).some(({ id }) => id === schemaId);
    reveal(isFurther ? {} : placeInSchema(before, schemaId, pointer));
  };
  return (
    <>
      <Callout tone="good">
        <p className="font-medium">
          {parts.length === 1 ? 'This part makes it too complex' : 'These parts make it too complex'}
        </p>
        <ul className="space-y-1">
          {parts.map((part) => (
            <li key={part.schemaId + part.pointer}>
              <button type="button" className="font-mono text-accent underline" onClick={() => show(part)}>
                {part.label}
              </button>
              : {part.isTool ? 'no longer strict' : action === 'remove' ? 'removed' : 'required and not nullable'}
            </li>
          ))}
        </ul>
        <p className="text-muted">
          This is the smallest change that was accepted, in {calls}.
          {!result.complete && ' The call limit was reached, so a smaller one may exist.'}
        </p>
      </Callout>
      <SchemaDiffs before={withExtraSchemas(before)} after={withExtraSchemas(result.draft)} />
    </>
  );
}

export default function NarrowDialog(): ReactElement {
  const [before] = useState(currentDraft);
  const [made, setMade] = useState(0);
  const stopper = useRef<AbortController>(undefined);
  const target = useTarget();
  useEffect(() => () => stopper.current?.abort(), []);
  const { run } = useRun.getState();
  const {
    mutate,
    data: fresh,
    error,
    isPending,
  } = useMutation({
    onSuccess: (result: CulpritResult) => {
      kept = { run, target, before, result };
    },
    mutationFn: () => {
      stopper.current = new AbortController();
      const { signal } = stopper.current;
      setMade(0);
      return findCulprit(before, (draft, attempt) => {
        signal.throwIfAborted();
        setMade((count) => count + 1);
        return compiles(draft, attempt, before, signal);
      });
    },
  });
  const data =
    fresh ?? (kept?.before === before && kept.run === run && kept.target === target ? kept.result : undefined);
  const apply = (draft: Draft): void => {
    closeDialog();
    applyFixed('Applied the change that was accepted.', draft);
  };
  const footer = (
    <>
      <Button look="outline" onClick={closeDialog}>
        {isPending ? 'Stop' : 'Close'}
      </Button>
      {data?.outcome === 'found' && (
        <Button look="primary" onClick={() => apply(data.draft)}>
          Apply this change
        </Button>
      )}
      {!data && (
        <Button look="primary" disabled={isPending} onClick={() => mutate()}>
          Make up to {MAX_PROBES} calls
        </Button>
      )}
    </>
  );
  return (
    <Dialog title="Find what makes it too complex" onClose={closeDialog} footer={footer}>
      {!data && (
        <p>
          <Prose>{`Formwork sends your schemas with parts removed, to see which are accepted. It makes at most ${MAX_PROBES} calls, each with a one-word prompt and \`max_tokens\` 1. The accepted ones are billed for their input.`}</Prose>
        </p>
      )}
      {target === 'simulator' && (
        <Callout tone="warning">
          <p>These calls go to the simulator, with a made-up complexity limit. They say nothing about the real API.</p>
        </Callout>
      )}
      {isPending && (
        <p role="status" className="font-medium">
          Call {made} of at most {MAX_PROBES}…
        </p>
      )}
      {error && <Callout tone="error" text={error.message} />}
      {data && <SearchResult result={data} before={before} />}
    </Dialog>
  );
}
