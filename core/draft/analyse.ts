import type { Target } from '../api/endpoint.ts';
import type { Patch } from '../json/patch.ts';
import { toPath, toPointer } from '../json/pointer.ts';
import type { Range } from '../json/tree.ts';
import { tooComplex } from '../rules/budget/too-complex.ts';
import { type Budgets, type Counted, describeSite, type Tally } from '../rules/budgets.ts';
import type { SchemaDocument } from '../rules/document.ts';
import { INFERRED } from '../rules/evidence.ts';
import { inTextOrder, locator, toFinding } from '../rules/finding.ts';
import { inspectRequest } from '../rules/inspect.ts';
import type { Finding, RawFinding, RuleInfo, Severity } from '../rules/rule.ts';
import { isChanged, type ReadSchema, readSchemas } from './adapted.ts';
import { type AdaptedView, adaptedView, findingsOfOriginal, inOriginal } from './adapted-view.ts';
import { bodyOf } from './body.ts';
import type { Draft } from './draft.ts';
import { type FitState, fitFindings, fitState, offeredFit } from './fit-findings.ts';
import { type Prepared, prepareRequest } from './prepare.ts';
import { unreadFinding, unreadOf } from './unread.ts';

/** With a `schemaId` its range is in that schema's text; without, it is about the request around the schemas. */
export type DraftFinding = Finding & {
  schemaId?: string;
  patch?: Patch;
  unreadPart?: string;
  /** The limit that Fit is offered with. It gives up enforcement, so it is no `fix`, which Fix all could apply. */
  fit?: number;
};

export type MeterItem = { label: string; times: number; schemaId?: string; range?: Range };
export type Meter = { used: number; items: MeterItem[] };

export type Analysis = {
  /** The worst first. Past `MAX_FINDINGS` they are only counted. */
  findings: DraftFinding[];
  counts: Record<Severity, number>;
  meters: Record<'optional' | 'unions' | 'strictTools' | 'risk', Meter>;
  prepared: Prepared;
  /** By the schema's id. */
  adapted: Record<string, AdaptedView>;
  fit: FitState;
};

const MAX_FINDINGS = 500;
const MAX_ITEMS = 200;
const SEVERITIES: Severity[] = ['error', 'warning', 'hint'];

type Locate = (raw: RawFinding) => DraftFinding;

function meters({ optional, unions, strictTools, risk }: Budgets, place: Locate): Analysis['meters'] {
  const rule = { name: '', severity: 'hint', summary: '', evidence: { basis: 'inferred' } } as const;
  const item = (counted: Counted): MeterItem => {
    const { schemaId, range } = place({
      rule,
      details: { site: counted.site, mark: 'key', message: '' },
      document: counted.document,
    });
    return { label: describeSite(counted), times: counted.times, schemaId, range };
  };
  const meter = ({ total, items }: Tally): Meter => ({ used: total, items: items.slice(0, MAX_ITEMS).map(item) });
  const tools = strictTools.flatMap((document) =>
    document.sites.slice(0, 1).map((site) => item({ document, site, times: 1 })),
  );
  return {
    optional: meter(optional),
    unions: meter(unions),
    strictTools: { used: strictTools.length, items: tools },
    risk: { used: risk.level, items: risk.parts.map(item) },
  };
}

const unsendable: RuleInfo = { name: 'unsendable', severity: 'error', summary: '', evidence: INFERRED };

/** A schema that blocks the request has a finding of its own. */
const blockedFindings = ({ blocked }: Prepared): RawFinding[] =>
  blocked && !blocked.schemaId
    ? [{ rule: unsendable, details: { at: toPath(blocked.pointer ?? ''), message: blocked.reason } }]
    : [];

/** All that the page derives from a draft. */
export function analyse(draft: Draft, target: Target): Analysis {
  const schemas = readSchemas(draft);
  const byId = new Map(schemas.map((schema) => [schema.id, schema]));
  const byPath = new Map(schemas.map((schema) => [toPointer(schema.path), schema]));
  const locators = new Map(schemas.map((schema) => [schema, locator(schema.text, schema.root)]));
  const schemaOf = (document: SchemaDocument | undefined): ReadSchema | undefined =>
    document && byPath.get(toPointer(document.usage.path));
  const placeIn = (schema: ReadSchema | undefined, raw: RawFinding): DraftFinding => {
    const locate = schema && locators.get(schema);
    if (locate)
      return {
        ...locate(raw.document && isChanged(schema) ? inOriginal(raw, schema) : raw, []),
        schemaId: schema.id,
        unreadPart: raw.details.unreadPart,
      };
    const finding = toFinding(raw);
    const { patch, location } = raw.details.fix ?? {};
    return { ...finding, patch, fix: patch || location ? finding.fix : undefined };
  };

  // A schema that cannot be read is replaced by a harmless one, so that the rest is still checked.
  const harmless = { type: 'object', properties: {}, additionalProperties: false };
  const body = bodyOf(draft, target, (id) => {
    const { root, adaptation, refusal } = byId.get(id) ?? {};
    return root && !refusal ? (adaptation?.schema ?? root.value) : harmless;
  });
  const { rawFindings, budgets } = inspectRequest(body, {
    model: draft.model,
    location: target === 'claude' ? undefined : draft.location,
    betas: draft.betas ?? [],
  });
  const prepared = prepareRequest(draft, target, schemas);
  const fit = fitState(draft, schemas);
  const all = [
    ...[...blockedFindings(prepared), ...fitFindings(draft, fit)].map((raw) => ({ schema: undefined, raw })),
    ...schemas.flatMap((schema) =>
      [...unreadOf(draft, schema.id).map(unreadFinding), ...schema.rawFindings, ...findingsOfOriginal(schema)].map(
        (raw) => ({ schema, raw }),
      ),
    ),
    ...rawFindings
      .filter(({ document }) => document?.root !== harmless)
      .map((raw) => ({ schema: schemaOf(raw.document), raw })),
  ];

  const counts = { error: 0, warning: 0, hint: 0 };
  const findings: DraftFinding[] = [];
  const rank = ({ schemaId }: DraftFinding): number => schemas.findIndex(({ id }) => id === schemaId);
  for (const severity of SEVERITIES) {
    const these = all.filter(({ raw }) => (raw.details.severity ?? raw.rule.severity) === severity);
    counts[severity] = these.length;
    const room = MAX_FINDINGS - findings.length;
    // It offers Fit, so it is listed however many errors come before it.
    const shown = these
      .filter(({ raw }, at) => at < room || raw.rule === tooComplex)
      .map(({ schema, raw }) => placeIn(schema, raw));
    findings.push(...shown.sort((a, b) => rank(a) - rank(b) || inTextOrder(a, b)));
  }
  for (const finding of findings.filter(({ rule }) => rule === tooComplex.name)) {
    finding.fit = offeredFit(schemas, fit, budgets.risk.score);
    if (finding.fit) finding.message += ` Or keep every field with Fit under ${finding.fit}.`;
  }
  return {
    findings,
    fit,
    counts,
    meters: meters(budgets, (raw) => placeIn(schemaOf(raw.document), raw)),
    prepared,
    adapted: Object.fromEntries(
      schemas
        .filter(({ adaptation }) => adaptation)
        .map((schema) => [schema.id, adaptedView(schema, fit.limit !== undefined)]),
    ),
  };
}
