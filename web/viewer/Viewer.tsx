import { FileWarning } from 'lucide-react';
import { Component, type ReactElement, type ReactNode } from 'react';
import type { SnapshotReading } from '../../core/snapshot/snapshot.ts';
import { Empty } from '../ui/Empty.tsx';
import { Prose } from '../ui/Prose.tsx';
import { SnapshotSlides } from './SnapshotSlides.tsx';
import type { Offline } from './snapshot-sources.ts';

export function Viewer({ reading, offline }: { reading: SnapshotReading; offline?: Offline }): ReactElement {
  if ('snapshot' in reading) return <SnapshotSlides snapshot={reading.snapshot} offline={offline} />;
  return (
    <main role="alert" className="flex h-dvh">
      <Empty icon={FileWarning} title="This snapshot cannot be opened">
        <p>
          <Prose>{reading.error}</Prose>
        </p>
      </Empty>
    </main>
  );
}

/** A snapshot that cannot be drawn gets a message rather than a blank page. */
export class SnapshotBoundary extends Component<{ children: ReactNode }, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError(): { error: string } {
    return { error: 'A part of it is damaged. Ask for it again.' };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Viewer reading={{ error }} /> : this.props.children;
  }
}
