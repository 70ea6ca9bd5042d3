import type { Patch } from '../json/patch.ts';
import type { Path } from '../json/pointer.ts';
import type { Range } from '../json/tree.ts';
import type { Json, JsonObject } from '../json/value.ts';
import type { Site } from '../schema/walk.ts';
import type { Budgets } from './budgets.ts';
import type { SchemaDocument } from './document.ts';
import type { Evidence } from './evidence.ts';
import type { RequestContext } from './request-context.ts';

export type Severity = 'error' | 'warning' | 'hint';

export type FixInfo = {
  title: string;
  /** True if the fix keeps the meaning: every answer still fits the original, and no field is lost or reshaped. */
  safe: boolean;
  /** Gives a field or a tool another name, which the user's code must follow, so Fix all leaves it. */
  renames?: boolean;
  /** Set where the fix is to call another location, which is no part of the body. */
  location?: string;
};

export type Finding = {
  rule: string;
  severity: Severity;
  /** A JSON pointer into what was checked. */
  pointer: string;
  /** Plain words, with code between backticks. */
  message: string;
  evidence: Evidence;
  /** What the API answers, where that is known. */
  apiMessage?: string;
  fix?: FixInfo;
  /** Offsets into the text, and the one-based place of the start. Present when a text was checked. */
  range?: Range;
  line?: number;
  column?: number;
};

export type Fix = FixInfo & {
  /** Changes the parsed schema in place. */
  rewrite?: () => void;
  /** Replaces the schema's keywords wholesale, so it runs after the fixes that only add or drop one. */
  reshapes?: boolean;
  /** Changes the request around the schemas. */
  patch?: Patch;
  /** Text to delete, for faults that have no place in the parsed value. */
  deletes?: Range[];
};

/** What a rule says about one place. Severity and evidence default to the rule's. */
export type FindingDetails = {
  message: string;
  site?: Site;
  /** The path from the site or, without a site, from the request's root. */
  at?: Path;
  /** Underline the key or the value alone, or a range within a string, rather than both. */
  mark?: 'key' | 'value' | Range;
  range?: Range;
  severity?: Severity;
  evidence?: Evidence;
  /** The API's error message, without the prefix that names the schema. */
  api?: string;
  fix?: Fix;
  /** For the rule `unread`: the entry of the draft's `unread` list that this is about. */
  unreadPart?: string;
  /** Marks a likely mistake, which is still shown with Adapt on. A misspelt keyword can be fixed automatically. */
  likelyMistake?: 'misspelt' | 'misplaced';
};

export type RuleInfo = {
  name: string;
  severity: Severity;
  /** One or two sentences for the manual. */
  summary: string;
  evidence: Evidence;
};

export type Example = { schema?: Json; use?: 'output' | 'tool'; model?: string; location?: string; body?: JsonObject };

type Reporter = (details: FindingDetails) => void;

export type SchemaRule = RuleInfo & {
  example: Example;
  /** Whether it also holds for tools that are not strict, and under keywords that the API rejects whole. */
  everywhere?: boolean;
  /** Called for each schema that has this keyword, for these keywords. */
  keywords?: readonly string[];
  keyword?: (site: Site, keyword: string, report: Reporter, document: SchemaDocument) => void;
  /** Called for each schema in the document. */
  site?: (site: Site, report: Reporter, document: SchemaDocument) => void;
  document?: (document: SchemaDocument, report: Reporter) => void;
};

export type BudgetRule = RuleInfo & {
  example: Example;
  check: (
    budgets: Budgets,
    report: (details: FindingDetails, document?: SchemaDocument) => void,
    model: string,
  ) => void;
};

export type RequestRule = RuleInfo & { example: Example; check: (request: RequestContext, report: Reporter) => void };

/** A finding as the engine holds it, with a fix that can run. `toFinding` turns it into plain data. */
export type RawFinding = { rule: RuleInfo; details: FindingDetails; document?: SchemaDocument };
