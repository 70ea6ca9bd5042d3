import { Check, Minus } from 'lucide-react';
import { Fragment, type ReactElement, use } from 'react';
import type { Path } from '../../../core/json/pointer.ts';
import { childOf, type JsonNode } from '../../../core/json/tree.ts';
import { type Json, RawJson } from '../../../core/json/value.ts';
import type { Described } from '../../../core/schema/described.ts';
import { formatMoney } from '../../../core/schema/money.ts';
import { Unbroken } from '../../ui/Unbroken.tsx';
import { keysOfRows, measureColumn } from '../answer/columns.ts';
import type { Marked } from '../answer/rows.ts';
import { Remarks } from '../answer/Scalar.tsx';
import { Labelled, TableOrCards } from '../answer/TableOrCards.tsx';
import { widthsOf } from '../answer/widths.ts';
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
};

/** `path` leads from `root`, the whole answer, to `node`. */
type Inner = Props & { root: Json; path: Path; isCell?: boolean };

const MAX_SHOWN = 5000;
const MAX_SHOWN_DEPTH = 32;
const MAX_COLUMNS = 12;
const LONG_TEXT = 48;
/** In em. */
const HALF_WIDTH = 12;
const PILL_PADDING = 1.5;
/** Takes the room of a list's indent. */
const BULLET = '00';

const isList = ({ value }: JsonNode): boolean => Array.isArray(value);
const isSimple = (node: JsonNode): boolean =>
  !node.children || (isList(node) && node.children.every((item) => !item.children));
const plainText = ({ value, start, end }: JsonNode, json: string): string =>
  typeof value === 'string' ? value : json.slice(start, end);
const isWide = (text: string): boolean => text.length > LONG_TEXT || widthsOf(text).word > HALF_WIDTH;
const amountOf = ({ root, path, node, described }: Inner): string | undefined =>
  /^-?\d/.test(String(node.value instanceof RawJson ? node.value.text : node.value))
    ? formatMoney(root, path, { value: node.value, description: described.text('description') })
    : undefined;

/** A date is shown as written, in no time zone but its own. */
function dateInWords(text: string): string {
  const [, day = '', time, zone = ''] = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)[\d:.]*(Z|[+-].*)?)?$/.exec(text) ?? [];
  const date = new Date(day);
  if (Number.isNaN(date.getTime()) || date.toISOString().slice(0, 10) !== day) return text;
  const words = date.toLocaleDateString(undefined, { dateStyle: 'long', timeZone: 'UTC' });
  return time ? `${words}, ${time}${zone && ` UTC${zone.replace('Z', '')}`}` : words;
}

function Simple(props: Inner): ReactElement {
  const { node, described, json } = props;
  const { value } = node;
  if (value === null || value === '') return <span className="text-muted">Not given</span>;
  if (typeof value === 'boolean')
    return (
      <span className="inline-flex items-baseline gap-1.5 *:self-center">
        {value ? <Check className="size-[1em]! text-good" /> : <Minus className="size-[1em]! text-muted" />}
        {value ? 'Yes' : 'No'}
      </span>
    );
  const amount = amountOf(props);
  if (amount || typeof value !== 'string') return <bdi className="tabular-nums">{amount ?? plainText(node, json)}</bdi>;
  if (described.isListed)
    return (
      <bdi className="inline-block max-w-full rounded-2xl bg-accent-soft px-[0.7em] text-accent">
        {value.replaceAll('_', ' ')}
      </bdi>
    );
  return (
    <bdi className="whitespace-pre-wrap">
      <Unbroken>{described.text('format')?.startsWith('date') ? dateInWords(value) : value}</Unbroken>
    </bdi>
  );
}

function Table({ rows, keys, ...props }: Inner & { rows: JsonNode[]; keys: string[] }): ReactElement {
  const Items = use(ItemsContext);
  const { path, json, remarks } = props;
  const columns = keys.map((key) => {
    const { label, described } = props.described.member(key);
    const textOf = (cell: JsonNode, row: number): string =>
      cell.children?.map((item) => BULLET + textOf(item, row)).join(' ') ??
      amountOf({ ...props, described, node: cell, path: [...path, row, key] }) ??
      plainText(cell, json);
    const column = measureColumn(rows, key, label, textOf);
    const width = column.width + (described.isListed ? PILL_PADDING : 0);
    return { ...column, width, label, described, align: column.isNumeric ? 'text-right' : 'text-left' };
  });
  return (
    <div className="rounded-lg border text-[length:max(0.8em,14px)] leading-normal">
      <TableOrCards columns={columns}>
        <div className="overflow-x-auto rounded-[7px] print:overflow-visible">
          <table className="cards:block w-full">
            <thead className="cards:hidden bg-canvas text-muted">
              <tr>
                {columns.map(({ key, label, align }) => (
                  <th
                    key={key}
                    scope="col"
                    className={`px-[0.6em] first:pl-3 last:pr-3 cards:p-0! py-2 align-bottom font-medium ${align}`}
                  >
                    <bdi className="text-[0.9em]">{label}</bdi>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody className="cards:block">
              <Items
                as="tr"
                answer={props.answer}
                items={rows}
                draw={(row, index) => (
                  <Fragment key={row.start}>
                    <tr className="cards:card-row break-inside-avoid border-t align-top cards:first:border-t-0 cards:even:bg-canvas/60">
                      {columns.map(({ key, label, described, align }) => {
                        const cell = childOf(row, key);
                        return (
                          <td
                            key={key}
                            className={`cards:card-cell px-[0.6em] first:pl-3 last:pr-3 cards:p-0! py-2 ${align}`}
                          >
                            {cell && (
                              <Labelled label={label}>
                                <Value
                                  {...props}
                                  node={cell}
                                  path={[...path, index, key]}
                                  described={described}
                                  isCell
                                />
                              </Labelled>
                            )}
                          </td>
                        );
                      })}
                    </tr>
                    {remarks.has(row) && (
                      <tr className="cards:block">
                        <td colSpan={columns.length} className="cards:block px-3 pb-2 text-sm">
                          <Remarks remarks={remarks.get(row)} />
                        </td>
                      </tr>
                    )}
                  </Fragment>
                )}
              />
            </tbody>
          </table>
        </div>
      </TableOrCards>
    </div>
  );
}

function List({ items, ...props }: Inner & { items: JsonNode[] }): ReactElement {
  const Items = use(ItemsContext);
  const described = props.described.items();
  const keys = keysOfRows(items);
  const isTable =
    keys.length > 0 &&
    keys.length <= MAX_COLUMNS &&
    items.every((item) => !isList(item) && item.children?.every(isSimple));
  if (isTable) return <Table {...props} described={described} rows={items} keys={keys} />;
  const look = items.some(({ children }) => children)
    ? 'space-y-3 *:rounded-lg *:border *:p-3 sm:*:p-4'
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
            <Value {...props} path={[...props.path, index]} node={item} described={props.described.items(index)} />
          </li>
        )}
      />
    </ul>
  );
}

function Members({ members, ...props }: Inner & { members: JsonNode[] }): ReactElement {
  return (
    <dl className="grid grid-cols-[repeat(auto-fill,minmax(min(100%,max(12em,40%)),1fr))] gap-x-8 gap-y-5">
      {members.map((member) => {
        const { label, described } = props.described.member(member.key ?? '');
        return (
          <div
            key={member.start}
            className={`min-w-0 space-y-1 ${member.children || isWide(label) || isWide(plainText(member, props.json)) ? 'col-span-full' : 'break-inside-avoid'}`}
          >
            <dt className="font-medium text-[15px] text-muted">
              <bdi>{label}</bdi>
            </dt>
            <dd
              className={
                member.children?.length && !isList(member)
                  ? 'max-sm:border-l-2 max-sm:pl-3 sm:rounded-lg sm:border sm:p-4'
                  : ''
              }
            >
              <Value {...props} path={[...props.path, member.key ?? '']} node={member} described={described} />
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

function Value(props: Inner): ReactElement {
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
          noteClassName="mt-1 block text-sm cards:text-right"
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

/** A value for people who do not read JSON: labelled fields, cards and tables. */
export function Fields(props: Props): ReactElement {
  return (
    <div className="wrap-break-word max-sm:text-base">
      <Value {...props} root={props.node.value} path={[]} />
    </div>
  );
}
