import type { ReactElement } from 'react';
import type { JsonNode } from '../../../core/json/tree.ts';
import { formatNumber, pluralize } from '../../../core/wording.ts';
import { Prose } from '../../ui/Prose.tsx';
import { TONES, ToneIcon } from '../../ui/Tone.tsx';
import { Unbroken } from '../../ui/Unbroken.tsx';
import type { Remark } from './rows.ts';

const MAX_LENGTH = 4000;

/** A number is shown as it was written, never as a double. */
export function Scalar({
  node: { value, children, start, end },
  json,
}: {
  node: JsonNode;
  json: string;
}): ReactElement {
  if (children)
    return (
      <span className="text-muted">
        {children.length === 0
          ? Array.isArray(value)
            ? '[ ]'
            : '{ }'
          : pluralize(children.length, Array.isArray(value) ? 'item' : 'field')}
      </span>
    );
  if (typeof value !== 'string') return <span className="text-literal">{json.slice(start, end)}</span>;
  return (
    <span className="whitespace-pre-wrap text-string">
      "
      <bdi>
        <Unbroken>{value.slice(0, MAX_LENGTH)}</Unbroken>
      </bdi>
      "
      {value.length > MAX_LENGTH && (
        <span className="text-muted">
          {' '}
          and {formatNumber(value.length - MAX_LENGTH)} more characters in the JSON view
        </span>
      )}
    </span>
  );
}

export function Remarks({ remarks = [] }: { remarks?: Remark[] }): ReactElement {
  return (
    <>
      {remarks.map(({ tone, message }) => (
        <span
          key={message}
          className={`my-0.5 flex w-fit max-w-full gap-1.5 rounded px-1.5 font-sans ${TONES[tone].fill} ${TONES[tone].text}`}
        >
          <ToneIcon tone={tone} className="mt-[3px]" />
          <span className="min-w-0 text-left">
            <Prose>{message}</Prose>
          </span>
        </span>
      ))}
    </>
  );
}
