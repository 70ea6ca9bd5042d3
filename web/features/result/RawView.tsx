import { createParser } from 'eventsource-parser';
import { type ReactElement, useMemo, useState } from 'react';
import { formatJson } from '../../../core/json/format.ts';
import { isEventStream, type StreamEvent } from '../../../core/reply/assemble.ts';
import type { RawReply } from '../../../core/run/run.ts';
import { CodeView } from '../../ui/CodeView.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { duration } from '../../ui/format.ts';
import { Scroller } from '../../ui/Scroller.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { Headers } from './Headers.tsx';
import { Sample } from './Sample.tsx';
import { Simulated } from './Simulated.tsx';

function Events({ reply: { body, eventTimes } }: { reply: RawReply }): ReactElement {
  const events = useMemo(() => {
    const all: StreamEvent[] = [];
    createParser({ onEvent: ({ event = 'message', data }) => all.push({ name: event, data }) }).feed(`${body}\n\n`);
    return all;
  }, [body]);
  return (
    <VirtualList label="Events" count={events.length} rowHeight={48}>
      {(index) => {
        const { name, data } = events[index] as StreamEvent;
        const time = eventTimes[index];
        return (
          <div className="code flex gap-3 px-3 py-1 hover:bg-canvas">
            <span className="w-14 shrink-0 text-right text-muted">{time !== undefined && duration(time)}</span>
            <div className="min-w-0">
              <p className={`font-semibold ${name === 'error' ? 'text-bad' : ''}`}>{name}</p>
              <CodeView text={data} />
            </div>
          </div>
        );
      }}
    </VirtualList>
  );
}

export function RawView({ reply }: { reply: RawReply }): ReactElement {
  const [isExact, setExact] = useState(false);
  const { status, headers, body } = reply;
  const isStream = isEventStream(body);
  const isJson = /^\s*[[{]/.test(body.slice(0, 100));
  const tabs = [
    { id: 'read', label: isStream ? 'Events' : 'Indented' },
    { id: 'exact', label: reply.sample ? 'As written' : 'As received' },
  ];
  return (
    <>
      {reply.sample ? <Sample /> : reply.simulated && <Simulated />}
      <div hidden={reply.sample} className="shrink-0 border-b p-3">
        <p className="code font-semibold">{status === 0 ? 'No reply' : `HTTP ${status}`}</p>
        <Headers headers={headers} />
      </div>
      <div className="flex shrink-0 items-center justify-between px-3 pt-2">
        <Tabs
          look="pills"
          label="Views of the body"
          tabs={tabs}
          current={isExact ? 'exact' : 'read'}
          onSelect={(id) => setExact(id === 'exact')}
        />
        <CopyButton text={body} label="Copy the body" />
      </div>
      {isStream && !isExact ? (
        <Events reply={reply} />
      ) : (
        <Scroller label="Reply body">
          <CodeView text={isJson && !isExact ? formatJson(body) : body} plain={!isJson} />
        </Scroller>
      )}
    </>
  );
}
