import { useMutation, useQuery } from '@tanstack/react-query';
import { Download, FileJson, Link, Link2, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { isLoopback } from '../../../core/loopback.ts';
import { describeSnapshot } from '../../../core/snapshot/describe.ts';
import { toFragment } from '../../../core/snapshot/fragment.ts';
import { type Snapshot, writeSnapshot } from '../../../core/snapshot/snapshot.ts';
import { pluralize } from '../../../core/wording.ts';
import { queryClient, useConfig } from '../../platform/config.ts';
import { fetchServer, succeeded } from '../../platform/server.ts';
import { database, type SharedLink } from '../../platform/storage/database.ts';
import { whenFree } from '../../platform/when-free.ts';
import { Button } from '../../ui/Button.tsx';
import { Snippet } from '../../ui/CodeView.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { download, fileStem } from '../../ui/download.ts';
import { Callout } from '../../ui/Tone.tsx';
import { offlinePage } from './offline-page.ts';
import { useDeletedLinks } from './SharedLinks.tsx';

type ShareOptionProps = { snapshot: Snapshot; isFirst: boolean; origin: string; caveat: string };

function ShareOption({
  icon: Icon,
  title,
  about,
  error,
  children,
}: {
  icon: LucideIcon;
  title: string;
  about: string;
  error?: Error | null;
  children: ReactNode;
}): ReactElement {
  return (
    <section aria-label={title} className="flex gap-3 p-3">
      <Icon className="mt-0.5 size-4! text-muted" />
      <div className="min-w-0 flex-1 space-y-2">
        <div>
          <h3 className="font-medium">{title}</h3>
          <p className="text-muted">{about}</p>
        </div>
        {children}
        {error && <Callout tone="error">{error.message}</Callout>}
      </div>
    </section>
  );
}

/** The button that made the link is gone, so the one that copies it takes the focus. */
const focusItsButton = (element: HTMLElement | null): void => element?.querySelector('button')?.focus();

function AsFile({ snapshot, isFirst, projects }: ShareOptionProps & { projects: string[] }): ReactElement {
  const stem = fileStem(snapshot.draft.title);
  const { mutate, data, variables, error, isPending } = useMutation({
    async mutationFn(shared: Snapshot) {
      const { html, pagesLeftOut } = await offlinePage(shared, projects);
      download(`${stem}.html`, html, 'text/html');
      return pagesLeftOut;
    },
  });
  const pagesLeftOut = (variables === snapshot && data) || 0;
  return (
    <ShareOption
      icon={Download}
      title="A file"
      about="The page opens offline in any browser, with nothing installed. Both files can be dropped back into Formwork."
      error={error}
    >
      <div className="flex flex-wrap gap-2">
        <Button look={isFirst ? 'primary' : 'outline'} icon={Download} onClick={() => isPending || mutate(snapshot)}>
          {isPending ? 'Making the page…' : 'Download the page'}
        </Button>
        <Button
          look="outline"
          icon={FileJson}
          onClick={() => download(`${stem}.formwork.json`, writeSnapshot(snapshot), 'application/json')}
        >
          Download the JSON
        </Button>
      </div>
      {pagesLeftOut > 0 && (
        <Callout tone="hint">
          The file has no image of {pluralize(pagesLeftOut, 'page')} of its PDFs, and says so. A link shows every page.
        </Callout>
      )}
    </ShareOption>
  );
}

function AsStoredLink({ snapshot, isFirst, caveat }: ShareOptionProps): ReactElement {
  const deleted = useDeletedLinks();
  const { mutate, data, variables, error, isPending } = useMutation({
    async mutationFn(shared: Snapshot): Promise<SharedLink> {
      const response = await succeeded(
        whenFree(() =>
          fetchServer('/api/snapshots', {
            method: 'POST',
            headers: { 'content-type': 'application/json' },
            body: JSON.stringify(shared),
          }),
        ),
      );
      const link = {
        ...(await response.json()),
        title: shared.draft.title,
        about: describeSnapshot(shared),
        at: Date.now(),
      };
      // The key is visible below, so the link is not lost with a browser that cannot store it.
      await database()
        .then((stores) => stores.put('links', link))
        .catch(() => {});
      void queryClient.invalidateQueries({ queryKey: ['links'] });
      return link;
    },
  });
  return (
    <ShareOption
      icon={Link}
      title="A short link"
      about={`This server stores a copy, which cannot be changed. ${caveat}`}
      error={error}
    >
      {data && variables === snapshot && !deleted.includes(data.id) ? (
        <>
          <div ref={focusItsButton}>
            <Snippet label="Short link" text={data.url} />
          </div>
          <p className="text-muted text-xs">
            This browser can delete it, and so can anyone with the key{' '}
            <span className="select-all font-mono">{data.deleteKey}</span>
          </p>
        </>
      ) : (
        <Button look={isFirst ? 'primary' : 'outline'} disabled={isPending} onClick={() => mutate(snapshot)}>
          Create the link
        </Button>
      )}
    </ShareOption>
  );
}

function AsFragment({ snapshot, origin, caveat, version }: ShareOptionProps & { version: number }): ReactElement {
  const { data, error } = useQuery({
    queryKey: ['fragment', version],
    queryFn: async () => (await toFragment(snapshot)) ?? '',
    gcTime: 0,
  });
  return (
    <ShareOption
      icon={Link2}
      title="A link that holds everything"
      about={`The snapshot travels inside the link, and nothing is stored. ${caveat}`}
      error={error}
    >
      {data === '' ? (
        <p>This snapshot is too large for a link.</p>
      ) : (
        <CopyButton look="outline" label="Copy the long link" disabled={!data} text={`${origin}/view${data}`}>
          Copy the long link
        </CopyButton>
      )}
    </ShareOption>
  );
}

/** The option that will work for the recipient comes first. */
export function ShareOptions({
  snapshot,
  version,
  projects,
}: {
  snapshot: Snapshot;
  version: number;
  projects: string[];
}): ReactElement {
  const config = useConfig();
  const origin = config?.publicUrl ?? location.origin;
  const isLocal = isLoopback(new URL(origin).hostname);
  const caveat = isLocal || config?.access === 'none' ? '' : 'The reader must be able to sign in here.';
  const props = { snapshot, origin, caveat };
  const file = <AsFile {...props} projects={projects} isFirst={isLocal} />;
  const links = (
    <>
      <AsStoredLink {...props} isFirst={!isLocal} />
      <AsFragment {...props} isFirst={false} version={version} />
    </>
  );
  if (isLocal)
    return (
      <>
        <div className="rounded-lg border">{file}</div>
        <p className="caption mt-4 mb-1">A link opens only on this computer, because Formwork is not hosted.</p>
        <div className="divide-y rounded-lg border">{links}</div>
      </>
    );
  return (
    <div className="divide-y rounded-lg border">
      {links}
      {file}
    </div>
  );
}
