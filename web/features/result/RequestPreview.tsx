import { FileWarning } from 'lucide-react';
import { type ReactElement, useDeferredValue } from 'react';
import { describeCall } from '../../../core/api/describe.ts';
import { FILE_SLOT } from '../../../core/api/files.ts';
import { fillPlaceholders } from '../../../core/draft/placeholders.ts';
import { useConfig } from '../../platform/config.ts';
import { toSend } from '../../platform/storage/files.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { useTarget } from '../../state/view.ts';
import { CodeView } from '../../ui/CodeView.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { fileSize } from '../../ui/format.ts';
import { Prose } from '../../ui/Prose.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Headers } from './Headers.tsx';

export default function RequestPreview(): ReactElement {
  const { analysis, of: draft, failure } = useDeferredValue(useAnalysis());
  const config = useConfig();
  const target = useTarget() ?? 'vertex';
  const prepared = analysis?.prepared;
  if (!draft || !prepared || prepared.blocked) {
    return (
      <Empty icon={FileWarning} title="There is no request to send">
        <p>
          <Prose>{prepared?.blocked?.reason ?? failure ?? ''}</Prose>
        </p>
      </Empty>
    );
  }
  const { url, headers } = describeCall({ ...draft, target, stream: prepared.stream }, config ?? {});
  const files = fillPlaceholders(draft).messages.flatMap((message) => message.files);
  const nameOf = (hash: string): string => files.find((file) => file.hash === hash)?.name ?? 'the file';
  const shown =
    files.length === 0
      ? prepared.request
      : prepared.request.replace(FILE_SLOT, (_, hash: string) => `‹base64 of ${nameOf(hash)}›`);
  return (
    <>
      <div className="shrink-0 space-y-1 border-b p-3">
        <p className="code">
          <b className="font-semibold">POST</b> <span data-testid="request-url">{url}</span>
        </p>
        <Headers headers={headers} />
        {target === 'simulator' && (
          <p className="text-muted text-xs">This is what Vertex would get. For now it goes to the simulator.</p>
        )}
      </div>
      <div className="flex shrink-0 items-center justify-between px-3 pt-2">
        <p className="caption">
          Body, exactly as Run will send it{files.length > 0 && ', with attachments collapsed'} ·{' '}
          {fileSize(prepared.bytes)}
        </p>
        <CopyButton text={() => toSend(prepared.request)} label="Copy the body" />
      </div>
      <Scroller label="Request" className="flex-1 px-3 pb-3">
        <CodeView label="Request body" text={shown} />
      </Scroller>
    </>
  );
}
