import { SearchX } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { accuracyByField } from '../../../core/cases/accuracy.ts';
import type { Batch } from '../../../core/cases/batch.ts';
import { TOOL_FIELD, WHOLE_ANSWER } from '../../../core/cases/line.ts';
import { type FieldSources, sourcesByField, type ValueCounts } from '../../../core/cases/source-figures.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { fieldOf } from '../../../core/json/pointer.ts';
import { formatNumber } from '../../../core/wording.ts';
import { Breakable } from '../../ui/Unbroken.tsx';
import type { Scores } from '../scores/useScores.ts';
import { fieldRemarks } from './field-remarks.ts';
import { fieldRows, inheritedRule } from './field-rows.ts';
import { VariantHeading } from './Letter.tsx';
import { RuleControl, type SetRule } from './RuleControl.tsx';
import { ShareCell } from './ShareCell.tsx';
import { outOf } from './shares.ts';
import type { BatchSources } from './useBatchSources.ts';

/** The keys of an open object are the model's own, so there may be any number of fields. */
const MAX_FIELDS = 200;

function NotFound({ counts }: { counts?: ValueCounts }): ReactElement {
  if (!counts) return <span className="text-muted">–</span>;
  const { found, notFound } = counts;
  return (
    <span className={`flex items-center justify-end gap-1.5 ${notFound > 0 ? 'font-medium' : 'text-muted'}`}>
      {notFound > 0 && <SearchX aria-hidden className="text-warn" />}
      {outOf({ count: notFound, of: found + notFound })}
    </span>
  );
}

type Props = {
  batch: Batch;
  scores: Scores;
  sources?: BatchSources;
  /** As they are set now, which the figures may be a moment behind. */
  settings: Pick<Draft, 'match' | 'sourcesOff'>;
  onSetRule?: SetRule;
  onSwitch?: (field: string, isOff: boolean) => void;
};

/** Fields and checks against variants, weakest first. */
export function FieldTable(props: Props): ReactElement {
  const { results } = props.batch;
  const sourcesOf = props.sources?.sourcesOf;
  // In a component apart from the other counts, so that React can pause between them.
  const found = useMemo(() => (sourcesOf ? sourcesByField(results, sourcesOf) : []), [results, sourcesOf]);
  return <Table {...props} found={found} />;
}

function Table({
  batch,
  scores: { scorer, lines },
  settings: { match = {}, sourcesOff },
  found,
  onSetRule,
  onSwitch,
}: Props & { found: FieldSources[] }): ReactElement {
  const { checks } = scorer;

  const count = (batch.draft.variants?.length ?? 0) + 1;
  const variants = Array.from({ length: count }, (_, variant) => variant);
  const accuracy = useMemo(
    () =>
      accuracyByField(
        lines,
        count,
        checks.map(({ name }) => name),
      ),
    [lines, count, checks],
  );

  const remarks = useMemo(() => {
    const texts = fieldRemarks(scorer.columns, lines);
    return new Map(scorer.columns.map(({ pointer }, at) => [fieldOf(pointer) || WHOLE_ANSWER, texts[at]]));
  }, [scorer, lines]);
  const isScored = accuracy.length > 0 || Object.keys(match).length > 0;
  const listed = [...remarks].flatMap(([field, remark]) => (remark || isScored || found.length === 0 ? [field] : []));
  const rows = fieldRows(accuracy, found, [...Object.keys(match), ...listed]);
  // A row must not jump away from the control that is being used.
  const [keptOrder, keepOrder] = useState<Map<string, number>>();
  if (keptOrder) rows.sort((a, b) => (keptOrder.get(a.key) ?? rows.length) - (keptOrder.get(b.key) ?? rows.length));
  const setRule: SetRule | undefined =
    onSetRule &&
    ((field, rule) => {
      keepOrder(new Map(rows.map(({ key }, at) => [key, at])));
      onSetRule(field, rule);
    });

  return (
    <>
      <table aria-label="Fields" className="figures">
        <thead>
          <tr>
            <th>Field</th>
            {isScored && <th>Rule</th>}
            {isScored &&
              variants.map((variant) => <VariantHeading key={variant} variant={variant} of={count} text="Correct" />)}
            {found.length > 0 && onSwitch && <th className="pl-6!">Search</th>}
            {found.length > 0 &&
              variants.map((variant) => <VariantHeading key={variant} variant={variant} of={count} text="Not found" />)}
            <th className="w-full pl-6!">Values</th>
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MAX_FIELDS).map(({ key, field, isCheck, correct, sources: counts }) => {
            const searched = counts?.field ?? field;
            const isOn = !sourcesOff?.includes(searched);
            const isField = !isCheck && field !== TOOL_FIELD;
            return (
              <tr key={key}>
                <th scope="row">
                  <bdi className={`block w-max min-w-min max-w-[min(32vw,20rem)] ${isField ? 'font-mono' : ''}`}>
                    {isField || isCheck ? <Breakable>{field}</Breakable> : 'Tool choice'}
                  </bdi>
                </th>
                {isScored && (
                  <td>
                    {isField && (
                      <RuleControl
                        field={field}
                        rule={Object.hasOwn(match, field) ? match[field] : inheritedRule(match, field)}
                        onSet={setRule}
                      />
                    )}
                    {isCheck && <span className="text-muted">check</span>}
                  </td>
                )}
                {isScored && variants.map((variant) => <ShareCell key={variant} share={correct?.[variant]} />)}
                {found.length > 0 && onSwitch && (
                  <td className="pl-6! text-center">
                    {counts && (
                      <input
                        type="checkbox"
                        aria-label={`Search the document for ${field}`}
                        className="align-middle accent-accent"
                        checked={isOn}
                        onChange={() => onSwitch(searched, isOn)}
                      />
                    )}
                  </td>
                )}
                {found.length > 0 &&
                  variants.map((variant) => (
                    <td key={variant} className="whitespace-nowrap text-right tabular-nums">
                      {isOn ? <NotFound counts={counts?.variants[variant]} /> : <span className="text-muted">Off</span>}
                    </td>
                  ))}
                <td className="min-w-48 pl-6! text-muted">{isField && remarks.get(field)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {rows.length > MAX_FIELDS && (
        <p className="p-3 text-muted text-xs">and {formatNumber(rows.length - MAX_FIELDS)} more</p>
      )}
    </>
  );
}
