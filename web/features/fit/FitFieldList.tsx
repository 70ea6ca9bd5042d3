import { ChevronRight } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { fieldPrefix } from '../../../core/draft/fit.ts';
import { type FitFields, type FitRow, tallyInWords } from '../../../core/draft/fit-fields.ts';
import { formatNumber } from '../../../core/wording.ts';
import { setEnforced } from '../../state/adapt.ts';
import { useDraft } from '../../state/draft.ts';
import { Button } from '../../ui/Button.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { LOOKS, TallyBar, treatmentsIn } from './TallyBar.tsx';

const PAGE = 100;

const isBelow = (field: string, group: string): boolean =>
  field.startsWith(group) && /^[.[]/.test(field.slice(group.length));

function openRows(rows: FitRow[], opened: ReadonlySet<string>): FitRow[] {
  let deepest = 0;
  return rows.filter(({ field, depth }) => {
    if (depth > deepest) return false;
    deepest = opened.has(field) ? depth + 1 : depth;
    return true;
  });
}

type LineProps = {
  row: FitRow;
  fullName: string;
  marked: string[];
  isFound: boolean;
  isOpen: boolean;
  onToggle: () => void;
};

function Line({ row, fullName, marked, isFound, isOpen, onToggle }: LineProps): ReactElement {
  const { field, name, depth, isGroup, tally } = row;
  const isMarked = marked.includes(fullName) || marked.includes(`${fullName}[]`);
  const markedGroup = marked.find((other) => isBelow(fullName, other));
  const label = <span className="code truncate">{isFound ? field : name}</span>;
  return (
    <li
      className="flex min-h-7 items-center gap-2 border-b pr-3 hover:bg-canvas"
      style={{ paddingLeft: 8 + 14 * (isFound ? 0 : Math.min(depth, 6)) }}
    >
      {isGroup && !isFound ? (
        <button
          type="button"
          aria-expanded={isOpen}
          title={field}
          className="flex h-7 min-w-24 flex-1 items-center gap-1"
          onClick={onToggle}
        >
          <ChevronRight className={`text-muted ${isOpen ? 'rotate-90' : ''}`} />
          {label}
        </button>
      ) : (
        <span title={field} className={`flex min-w-24 flex-1 ${isFound ? 'pl-1' : 'pl-4.5'}`}>
          {label}
        </span>
      )}
      <span className="flex flex-wrap justify-end gap-x-2.5 text-muted text-xs">
        {treatmentsIn(tally).map((treatment) => (
          <span
            key={treatment}
            title={LOOKS[treatment].about}
            className="flex items-center gap-1 whitespace-nowrap tabular-nums"
          >
            <span className={`size-1.5 rounded-full ${LOOKS[treatment].fill}`} />
            {isGroup && `${formatNumber(tally[treatment])} `}
            {LOOKS[treatment].label}
          </span>
        ))}
      </span>
      <label
        className="flex h-7 w-8 shrink-0 items-center justify-center"
        title={markedGroup && `Kept as part of ${markedGroup}`}
      >
        <input
          type="checkbox"
          aria-label={`Keep ${field} enforced`}
          className="size-3.5 accent-accent"
          checked={isMarked || markedGroup !== undefined}
          disabled={!isMarked && markedGroup !== undefined}
          onChange={({ target }) => {
            setEnforced(`${fullName}[]`, false);
            setEnforced(fullName, target.checked);
          }}
        />
      </label>
    </li>
  );
}

/** The fields of one schema, with what enforces each, and a mark for those that the API must go on enforcing. */
export function FitFieldList({ schemaId, fields }: { schemaId: string; fields: FitFields }): ReactElement {
  const prefix = useDraft(({ draft }) => fieldPrefix(draft, schemaId));
  const marked = useDraft(({ draft }) => draft.enforced) ?? [];
  const [opened, setOpened] = useState<ReadonlySet<string>>(new Set());
  const [search, setSearch] = useState('');
  const [shown, setShown] = useState(PAGE);
  const wanted = search.trim().toLowerCase();
  const rows = wanted
    ? fields.rows.filter(({ field }) => field.toLowerCase().includes(wanted))
    : openRows(fields.rows, opened);
  const isLoosened = treatmentsIn(fields.tally).some((treatment) => treatment !== 'enforced');
  const toggle = (field: string): void =>
    setOpened(new Set(opened.has(field) ? [...opened].filter((other) => other !== field) : [...opened, field]));
  return (
    <Scroller label="What is enforced" className="flex-1 scroll-pt-11">
      <div className="space-y-2 p-3">
        <p className="font-medium">
          {tallyInWords(fields.tally)}
          {!fields.isComplete && `, of the first ${formatNumber(fields.rows.length)}`}
        </p>
        <TallyBar tally={fields.tally} />
        <p className="text-muted text-xs">
          {isLoosened
            ? 'Every field is still asked for, and the answer is checked against your whole schema. The API does not make the model give a field that is in a list, and enforces nothing inside text. These encodings have not been tested with a real model.'
            : 'Fit leaves this schema fully enforced.'}
        </p>
      </div>
      <div className="sticky top-0 flex items-center justify-between gap-3 border-y bg-canvas px-3 py-1.5">
        <input
          type="search"
          aria-label="Find a field"
          placeholder="Find a field"
          className="field h-7 max-w-56"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <span className="caption shrink-0">Keep enforced</span>
      </div>
      <ul>
        {rows.slice(0, shown).map((row) => (
          <Line
            key={`${row.field} ${row.name}`}
            row={row}
            fullName={prefix + row.field}
            marked={marked}
            isFound={wanted !== ''}
            isOpen={opened.has(row.field)}
            onToggle={() => toggle(row.field)}
          />
        ))}
      </ul>
      {rows.length === 0 && (
        <p className="p-3 text-muted">{wanted ? 'No field matches.' : 'This schema has no fields.'}</p>
      )}
      {rows.length > shown && (
        <Button className="m-1.5" onClick={() => setShown(shown + 4 * PAGE)}>
          Show more
        </Button>
      )}
    </Scroller>
  );
}
