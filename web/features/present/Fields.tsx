import { Check, Minus } from 'lucide-react';
import { type ReactElement, use } from 'react';
import { childOf, type JsonNode } from '../../../core/json/tree.ts';
import type { Described } from '../../../core/schema/described.ts';
import type { Marked } from '../answer/rows.ts';
import { Remarks } from '../answer/Scalar.tsx';
import { SourcedValue } from '../sources/SourcedValue.tsx';
import { ItemsContext } from './items.ts';

type Props = {
  node: JsonNode;
  described: Described;
  json: string;
  remarks: Marked['remarks'];
  /** Values from this offset on are only counted. */
  until: number;
  /** The answer's index among those that are traced. */
  answer: number;
  isCell?: boolean;
};

const MAX_SHOWN = 5000;
const MAX_SHOWN_DEPTH = 32;
const MAX_COLUMNS = 7;
const LONG_TEXT = 48;

const isList = ({ value }: JsonNode): boolean => Array.isArray(value);
const isSimple = (node: JsonNode): boolean =>
  !node.children || (isList(node) && node.children.every((item) => !item.children));
const isWide = (node: JsonNode): boolean => node.children !== undefined || String(node.value).length > LONG_TEXT;

/** A date is shown as written, in no time zone but its own. */
function dateInWords(text: string): string {
  const [, day = '', time, zone = ''] = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)[\d:.]*(Z|[+-].*)?)?$/.exec(text) ?? [];
  const date = new Date(day);
  if (Number.isNaN(date.getTime()) || date.toISOString().slice(0, 10) !== day) return text;
  const words = date.toLocaleDateString(undefined, { dateStyle: 'long', timeZone: 'UTC' });
  return time ? `${words}, ${time}${zone && ` UTC${zone.replace('Z', '')}`}` : words;
}

function Simple({ node: { value, start, end }, described, json }: Props): ReactElement {
  if (value === null || value === '') return <span className="text-muted">Not given</span>;
  if (typeof value === 'boolean')
    return (
      <span className="inline-flex items-center gap-1.5">
        {value ? <Check className="size-[1em]! text-good" /> : <Minus className="size-[1em]! text-muted" />}
        {value ? 'Yes' : 'No'}
      </span>
    );
  if (typeof value !== 'string') return <span className="tabular-nums">{json.slice(start, end)}</span>;
  if (described.isListed)
    return <bdi className="rounded-full bg-accent-soft px-3 py-0.5 text-accent">{value.replaceAll('_', ' ')}</bdi>;
  return (
    <bdi className="whitespace-pre-wrap">
      {described.text('format')?.startsWith('date') ? dateInWords(value) : value}
    </bdi>
  );
}

function Table({ rows, columns, ...props }: Props & { rows: JsonNode[]; columns: string[] }): ReactElement {
  const Items = use(ItemsContext);
  const heads = columns.map((key) => ({
    key,
    ...props.described.member(key),
    align:
      rows.every((row) => typeof childOf(row, key)?.value !== 'string') &&
      rows.some((row) => typeof childOf(row, key)?.value === 'number')
        ? 'text-right'
        : 'text-left',
  }));
  return (
    <div className="overflow-x-auto rounded-lg border print:overflow-visible">
      <table className="w-full text-[0.9em]">
        <thead className="bg-canvas text-[0.85em] text-muted">
          <tr>
            {heads.map(({ key, label, align }) => (
              <th key={key} scope="col" className={`px-3 py-2 font-medium ${align}`}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <Items
            as="tr"
            answer={props.answer}
            items={rows}
            draw={(row) => (
              <tr key={row.start} className="break-inside-avoid border-t align-top">
                {heads.map(({ key, described, align }, index) => {
                  const cell = childOf(row, key);
                  return (
                    <td
                      key={key}
                      className={`px-3 py-2 [overflow-wrap:break-word] print:[overflow-wrap:anywhere] ${align}`}
                    >
                      {cell && <Fields {...props} node={cell} described={described} isCell />}
                      {index === heads.length - 1 && <Remarks remarks={props.remarks.get(row)} />}
                    </td>
                  );
                })}
              </tr>
            )}
          />
        </tbody>
      </table>
    </div>
  );
}

function List({ items, ...props }: Props & { items: JsonNode[] }): ReactElement {
  const Items = use(ItemsContext);
  const described = props.described.items();
  const columns = [...new Set(items.flatMap(({ children = [] }) => children.map(({ key = '' }) => key)))];
  const isTable =
    columns.length > 0 &&
    columns.length <= MAX_COLUMNS &&
    items.every((item) => !isList(item) && item.children?.every(isSimple));
  if (isTable) return <Table {...props} described={described} rows={items} columns={columns} />;
  const look = items.some(({ children }) => children)
    ? 'space-y-3 *:rounded-lg *:border *:p-4'
    : described.isListed
      ? 'flex flex-wrap gap-2'
      : 'list-disc space-y-1 pl-5 marker:text-muted';
  return (
    <ul className={look}>
      <Items
        as="li"
        answer={props.answer}
        items={items}
        draw={(item, index) => (
          <li key={item.start}>
            <Fields {...props} node={item} described={props.described.items(index)} />
          </li>
        )}
      />
    </ul>
  );
}

function Members({ members, ...props }: Props & { members: JsonNode[] }): ReactElement {
  return (
    <dl className="grid gap-x-8 gap-y-5 sm:grid-cols-2">
      {members.map((member) => {
        const { label, described } = props.described.member(member.key ?? '');
        return (
          <div
            key={member.start}
            className={`min-w-0 space-y-1 ${isWide(member) ? 'sm:col-span-2' : 'break-inside-avoid'}`}
          >
            <dt className="font-medium text-[15px] text-muted">
              <bdi>{label}</bdi>
            </dt>
            <dd className={member.children?.length && !isList(member) ? 'rounded-lg border p-4' : ''}>
              <Fields {...props} node={member} described={described} />
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

/** Where the values begin that are too many, or too deep, to draw. */
export function endOfShown(root: JsonNode): number {
  let left = MAX_SHOWN;
  function visit(node: JsonNode, depth: number): number | undefined {
    if (left-- === 0 || depth > MAX_SHOWN_DEPTH) return node.start;
    for (const child of node.children ?? []) {
      const end = visit(child, depth + 1);
      if (end !== undefined) return end;
    }
    return undefined;
  }
  return visit(root, 0) ?? Number.POSITIVE_INFINITY;
}

/** A value for people who do not read JSON: labelled fields, cards and tables. */
export function Fields(props: Props): ReactElement {
  const { node, remarks, until } = props;
  const shown = node.children?.filter(({ start }) => start < until);
  const hidden = (node.children?.length ?? 0) - (shown?.length ?? 0);
  return (
    <>
      {!shown ? (
        <SourcedValue
          answer={props.answer}
          offset={node.start}
          isBrief={props.isCell}
          noteClassName="mt-1 block text-sm"
        >
          <Simple {...props} />
        </SourcedValue>
      ) : shown.length + hidden === 0 ? (
        <span className="text-muted">None</span>
      ) : isList(node) ? (
        <List {...props} items={shown} />
      ) : (
        <Members {...props} members={shown} />
      )}
      {hidden > 0 && <p className="pt-2 text-[15px] text-muted">and {hidden} more</p>}
      {remarks.has(node) && (
        <div className="pt-1 text-sm">
          <Remarks remarks={remarks.get(node)} />
        </div>
      )}
    </>
  );
}
