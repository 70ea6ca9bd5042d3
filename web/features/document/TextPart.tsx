import { MessageSquare, ScrollText, Wrench } from 'lucide-react';
import { type ReactElement, useContext, useMemo, useRef } from 'react';
import type { TextRange } from '../../../core/pdf/page.ts';
import { Unbroken, unbroken } from '../../ui/Unbroken.tsx';
import { useIsNear } from './hooks.ts';
import { type InputMark, markProps, SelectionContext } from './marks.ts';
import { Part } from './Part.tsx';
import { chunksOf, segmentsOf } from './segments.ts';

const ROLES = {
  system: { icon: ScrollText, title: 'System prompt' },
  user: { icon: MessageSquare, title: 'Message' },
  tool: { icon: Wrench, title: 'Tool result' },
};
const MARK =
  'cursor-pointer rounded-xs box-decoration-clone underline underline-offset-3 aria-pressed:no-underline aria-pressed:outline-2';
const FOUND = 'bg-accent/15 decoration-accent outline-accent hover:bg-accent/25';
const CLOSE = 'bg-warn/15 decoration-warn decoration-dashed outline-warn hover:bg-warn/25 aria-pressed:outline-dashed';

type ChunkProps = { text: string; range: TextRange; marks: InputMark[]; isOnly: boolean; holdsSelected: boolean };

function Chunk({ text, range, marks, isOnly, holdsSelected }: ChunkProps): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const selection = useContext(SelectionContext);
  const isNeeded = isOnly || holdsSelected;
  const segments = useIsNear(ref) || isNeeded ? segmentsOf(range, marks, selection.selected?.id) : undefined;
  return (
    <div ref={ref} className={isNeeded ? '' : '[contain-intrinsic-height:auto_1500px] [content-visibility:auto]'}>
      {segments?.map(({ start, end, mark }) =>
        mark ? (
          <span
            key={start}
            className={`${MARK} ${mark.isClose ? CLOSE : FOUND}`}
            {...markProps(mark, selection)}
            {...(start > mark.place.start && { ref: undefined })}
          >
            {unbroken(text.slice(start, end))}
          </span>
        ) : (
          <Unbroken key={start}>{text.slice(start, end)}</Unbroken>
        ),
      ) ?? text.slice(range.start, range.end)}
    </div>
  );
}

type Props = { speaker: keyof typeof ROLES; text: string; marks: InputMark[] };

export function TextPart({ speaker, text, marks }: Props): ReactElement {
  const chunks = useMemo(() => chunksOf(text), [text]);
  const { selected } = useContext(SelectionContext);
  const at = selected && marks.includes(selected) ? selected.place.start : -1;
  return (
    <Part {...ROLES[speaker]}>
      <div className="sticky left-0 w-[100cqw] whitespace-pre-wrap border-b bg-surface p-3 leading-[1.7] [overflow-wrap:anywhere] *:[unicode-bidi:plaintext]">
        {chunks.map((range) => (
          <Chunk
            key={range.start}
            text={text}
            range={range}
            marks={marks}
            isOnly={chunks.length === 1}
            holdsSelected={at >= range.start && at < range.end}
          />
        ))}
      </div>
    </Part>
  );
}
