import { useMutation } from '@tanstack/react-query';
import { Hash } from 'lucide-react';
import type { ReactElement } from 'react';
import { countingLocation } from '../../../core/api/endpoint.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { formatNumber } from '../../../core/wording.ts';
import { inWorker } from '../../platform/workers/core.ts';
import { useDraft } from '../../state/draft.ts';
import { call, prepare } from '../../state/send.ts';
import { Button } from '../../ui/Button.tsx';
import { notifyError } from '../../ui/notices.ts';

async function count(draft: Draft): Promise<string> {
  const prepared = await prepare(draft);
  const request = await inWorker('countingRequest', prepared.request, draft.model);
  const location = countingLocation(draft.location);
  const reply = await call('count-tokens', request, { ...draft, location, target: prepared.target });
  const tokens = reply.status === 200 ? /"input_tokens":\s*(\d+)/.exec(reply.body)?.[1] : undefined;
  if (tokens) return `${formatNumber(Number(tokens))} tokens${reply.simulated ? ' (simulated)' : ''}`;
  const { title, apiMessage = '' } = await inWorker('readReply', { draft, request }, reply);
  throw new Error(`The tokens were not counted. ${title}. ${apiMessage}`);
}

export function TokenCount(): ReactElement {
  const { mutate, data, variables, isPending } = useMutation({ mutationFn: count, onError: notifyError });
  const draft = useDraft((state) => state.draft);
  return (
    <Button
      icon={Hash}
      className="text-xs"
      title="Count the input tokens. This call is free."
      disabled={isPending}
      onClick={() => mutate(draft)}
    >
      {(variables === draft && data) || 'Count tokens'}
    </Button>
  );
}
