import { FileWarning } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ExportFormat } from '../../../core/export/export.ts';
import type { Api, Method } from '../../../core/export/job.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { chooseExport, useTarget, useView } from '../../state/view.ts';
import { Snippet } from '../../ui/CodeView.tsx';
import { SelectField } from '../../ui/controls.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { Callout } from '../../ui/Tone.tsx';
import { Attachments } from './Attachments.tsx';
import { SourceFile } from './SourceFile.tsx';
import { useExport } from './useExport.ts';

/** A language's id is that of its first variant. */
const LANGUAGES: { id: ExportFormat; label: string; variants: Partial<Record<ExportFormat, string>> }[] = [
  { id: 'python', label: 'Python', variants: { python: 'Plain', pydantic: 'Pydantic' } },
  { id: 'typescript', label: 'TypeScript', variants: { typescript: 'Plain', zod: 'Zod' } },
  { id: 'curl', label: 'curl', variants: { curl: 'request.json', 'curl-inline': 'One file' } },
  { id: 'powershell', label: 'PowerShell', variants: { powershell: 'request.json' } },
];
const APIS = Object.entries({ vertex: 'Vertex AI', claude: 'Claude API' });

export default function CodePane(): ReactElement {
  const draft = useAnalysis(({ of }) => of);
  const hasErrors = useAnalysis(({ analysis }) => (analysis?.counts.error ?? 0) > 0);
  const target = useTarget();
  const { variant, api = target === 'claude' ? 'claude' : 'vertex', method } = useView((view) => view.exportChoice);
  const { code, problem } = useExport(draft, { variant, api, method });
  const language = LANGUAGES.find(({ variants }) => variant in variants);
  return (
    <>
      <div className="shrink-0 space-y-2 border-b p-3">
        <Tabs
          label="Language"
          look="pills"
          className="w-fit max-w-full"
          tabs={LANGUAGES}
          current={language?.id ?? variant}
          onSelect={(id) => chooseExport({ variant: id })}
        />
        <div className="grid grid-cols-3 gap-2">
          <SelectField
            label="Variant"
            value={variant}
            options={Object.entries(language?.variants ?? {})}
            onChange={(id) => chooseExport({ variant: id as ExportFormat })}
          />
          <SelectField label="API" value={api} options={APIS} onChange={(id) => chooseExport({ api: id as Api })} />
          {code?.method && (
            <SelectField
              label="SDK method"
              value={code.method}
              options={code.methods.map((id) => [id, id])}
              onChange={(id) => chooseExport({ method: id as Method })}
            />
          )}
        </div>
      </div>
      {problem && (
        <Empty icon={FileWarning} title="There is no request to export">
          <p>
            <Prose>{problem}</Prose>
          </p>
        </Empty>
      )}
      {code && (
        <Scroller label="Code" className="flex-1">
          <div className="space-y-3 p-3">
            {hasErrors && (
              <Callout tone="warning">The draft has errors, so the API will probably reject this request.</Callout>
            )}
            <div className="space-y-1">
              <p className="caption">Install and run</p>
              <Snippet label="Install and run" text={code.setup.join('\n')} />
            </div>
            {code.attachments.length > 0 && <Attachments attachments={code.attachments} />}
            {code.notes.length > 0 && (
              <Callout tone="hint">
                {code.notes.map((note) => (
                  <p key={note}>
                    <Prose>{note}</Prose>
                  </p>
                ))}
              </Callout>
            )}
            {code.files.map((file) => (
              <SourceFile key={file.name} {...file} />
            ))}
          </div>
        </Scroller>
      )}
    </>
  );
}
