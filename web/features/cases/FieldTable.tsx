import { SearchX } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { accuracyByField } from '../../../core/cases/accuracy.ts';
import type { Batch } from '../../../core/cases/batch.ts';
import { TOOL_FIELD, WHOLE_ANSWER } from '../../../core/cases/line.ts';
import { cellText } from '../../../core/cases/scorer.ts';
import { sourcesByField, type ValueCounts } from '../../../core/cases/source-figures.ts';
import { type FieldFigures, fieldFigures } from '../../../core/cases/statistics.ts';
import { fieldOf } from '../../../core/json/pointer.ts';
import { formatNumber } from '../../../core/wording.ts';
import type { Scores } from '../scores/useScores.ts';
import { fieldRows, inheritedRule } from './field-rows.ts';
import { VariantHeading } from './Letter.tsx';
import { RuleControl, type SetRule } from './RuleControl.tsx';
import { ShareCell } from './ShareCell.tsx';
import { outOf } from './shares.ts';
import type { BatchSources } from './useBatchSources.ts';

/** The keys of an open object are the model's own, so there may be any number of fields. */
const MAX_FIELDS = 200;
const MAX_VALUES = 8;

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

/** Only what is worth a remark: a field that is always there and never differs has none. */
function remarksOn({ empty, variants, repeats, spread }: FieldFigures): string {
  const differ = (who: string, { count, of }: FieldFigures['variants']): string | false =>
    count < of && `${who} differ in ${outOf({ count: of - count, of })}`;
  return [
    differ('Variants', variants),
    differ('Repeats', repeats),
    empty.count > 0 && `Null or missing in ${outOf(empty)}`,
    spread
      .slice(0, MAX_VALUES)
      .map(([cell, count]) => `${cellText(cell)} ×${formatNumber(count)}`)
      .join(', '),
  ]
    .filter(Boolean)
    .join(' · ');
}

type Props = {
  batch: Batch;
  scores: Scores;
  sources?: BatchSources;
  onSetRule?: SetRule;
  onSwitch?: (field: string, isOff: boolean) => void;
};

/** Fields and checks against variants, weakest first. */
export function FieldTable({ batch, scores: { scorer, lines }, sources, onSetRule, onSwitch }: Props): ReactElement {
  const { checks } = scorer;
  const { match = {} } = scorer.draft;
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
  const sourcesOf = sources?.sourcesOf;
  const found = useMemo(() => (sourcesOf ? sourcesByField(batch.results, sourcesOf) : []), [batch.results, sourcesOf]);
  const remarks = useMemo(
    () =>
      new Map(
        fieldFigures(scorer.columns, lines).map((figures) => [
          fieldOf(figures.column.pointer) || WHOLE_ANSWER,
          remarksOn(figures),
        ]),
      ),
    [scorer, lines],
  );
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
            const isOn = !sources?.sourcesOff?.includes(searched);
            const isField = !isCheck && field !== TOOL_FIELD;
            return (
              <tr key={key}>
                <th scope="row">
                  <bdi
                    className={`block w-max max-w-[min(32vw,20rem)] [overflow-wrap:anywhere] ${isField ? 'font-mono' : ''}`}
                  >
                    {isField || isCheck ? field : 'Choice of tool'}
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
