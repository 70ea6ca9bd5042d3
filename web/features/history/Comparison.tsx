import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { partsOf } from '../../../core/cases/compared-drafts.ts';
import { fitSettings } from '../../../core/draft/fit.ts';
import { fillPlaceholders } from '../../../core/draft/placeholders.ts';
import { formatJson } from '../../../core/json/format.ts';
import type { Run } from '../../../core/run/run.ts';
import { loadRun } from '../../platform/storage/runs.ts';
import { DiffView } from '../../ui/DiffView.tsx';
import { moment } from '../../ui/format.ts';

function facetsOf({ draft, reply, diagnosis: { title, output, calls = [], text } }: Run): Record<string, string> {
  const { model, location, adapt, settings, extra, system, messages, tools } = fillPlaceholders(draft);
  const turns = messages.map(({ role, text: words, blocks, files }) =>
    [`${role}:`, blocks && formatJson(blocks), ...files.map(({ name }) => name), words].filter(Boolean).join('\n'),
  );
  return {
    Settings: JSON.stringify(
      {
        ...(!reply.sample && { model, location }),
        adapt,
        ...fitSettings(draft),
        ...settings,
        extra: extra || undefined,
        tools: tools.map(({ name, description, strict }) => ({ name, description, strict })),
      },
      null,
      2,
    ),
    Schema: partsOf(draft).Schema,
    Prompt: [system && `system:\n${system}`, ...turns].filter(Boolean).join('\n'),
    Value: [
      title,
      text,
      ...calls.map(({ name, json }) => `${name} ${formatJson(json)}`),
      output && formatJson(output.json),
    ]
      .filter(Boolean)
      .join('\n'),
  };
}

export function Comparison({ ids }: { ids: string[] }): ReactElement | null {
  const { data = [] } = useQuery({
    queryKey: ['runs', 'compared', ids],
    queryFn: () => Promise.all(ids.map(loadRun)),
    gcTime: 0,
  });
  const [earlier, later] = data.filter((run) => run !== undefined).sort((a, b) => a.at - b.at);
  if (!earlier || !later) return null;
  const [before, after] = [facetsOf(earlier), facetsOf(later)];
  const same = Object.keys(before).filter((facet) => before[facet] === after[facet]);
  const name = (run: Run): string =>
    `${run.name || run.draft.title}, ${run.reply.sample ? 'sample, not from a call' : `${moment(run.at)}${run.reply.simulated ? ', simulated' : ''}`}`;
  return (
    <>
      <p className="flex flex-wrap gap-2">
        <span className="rounded bg-bad-soft px-2">− {name(earlier)}</span>
        <span className="rounded bg-good-soft px-2">+ {name(later)}</span>
      </p>
      {Object.keys(before).map((facet) => (
        <DiffView key={facet} title={facet} before={before[facet] ?? ''} after={after[facet] ?? ''} />
      ))}
      {same.length > 0 && <p className="text-muted">The same in both: {same.join(', ').toLowerCase()}.</p>}
    </>
  );
}
