import { useMutation, useMutationState, useQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { DELETE_KEY_HEADER } from '../../../core/api/protocol.ts';
import { fetchServer, succeeded } from '../../platform/server.ts';
import { database, type SharedLink } from '../../platform/storage/database.ts';
import { Button } from '../../ui/Button.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { moment } from '../../ui/format.ts';
import { Callout } from '../../ui/Tone.tsx';

const DELETING = ['delete-link'];
const SHOWN_ID_LENGTH = 6;

/** The ids of the links that were just deleted. */
export const useDeletedLinks = (): string[] =>
  useMutationState({
    filters: { mutationKey: DELETING, status: 'success' },
    select: ({ state }) => (state.variables as SharedLink).id,
  });

/** Two links of one draft, made in the same minute, still differ in their address. */
const endOf = ({ id }: SharedLink): string => `…${id.slice(-SHOWN_ID_LENGTH)}`;

export function SharedLinks(): ReactElement | null {
  const { data: links = [], refetch } = useQuery({
    queryKey: ['links'],
    queryFn: async () => (await (await database()).getAll('links')).sort((a, b) => b.at - a.at),
  });
  const { mutate, error } = useMutation({
    mutationKey: DELETING,
    // For as long as the dialog may still show the link that it made.
    gcTime: Number.POSITIVE_INFINITY,
    async mutationFn({ id, deleteKey }: SharedLink) {
      await succeeded(
        fetchServer(`/api/snapshots/${id}`, { method: 'DELETE', headers: { [DELETE_KEY_HEADER]: deleteKey } }),
        [404],
      );
      await (await database()).delete('links', id);
      await refetch();
    },
  });
  if (links.length === 0) return null;
  return (
    <section aria-label="Your short links" className="space-y-1.5">
      <h3 className="caption">Your short links</h3>
      {links.map((link) => {
        const name = `${link.title || 'Untitled'} ${endOf(link)}`;
        return (
          <div key={link.id} className="flex items-center gap-1">
            <div className="min-w-0 flex-1">
              <a href={link.url} target="_blank" rel="noreferrer" className="break-words text-accent underline">
                {name}
              </a>
              <p className="text-muted text-xs">{[link.about, moment(link.at)].filter(Boolean).join(' · ')}</p>
            </div>
            <CopyButton label={`Copy the link to ${name}`} text={link.url} />
            <Button
              icon={Trash2}
              label={`Delete the link to ${name}`}
              onClick={() => confirm(`Delete the link to ${name} for everyone who has it?`) && mutate(link)}
            />
          </div>
        );
      })}
      {error && <Callout tone="error">{error.message}</Callout>}
    </section>
  );
}
