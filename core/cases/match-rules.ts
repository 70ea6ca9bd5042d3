import type { Draft, MatchRule } from '../draft/draft.ts';
import { fieldOf, toPointer } from '../json/pointer.ts';
import type { Described } from '../schema/described.ts';
import { answerTool, isToolChoiceHeader, targetOf, toolSchema } from './columns.ts';
import { answerSchema } from './headers.ts';
import { WHOLE_ANSWER } from './line.ts';
import { asTyped, caseless, clockTime, hasOffset, instant } from './text-match.ts';

export type Tolerance = { amount: number; isPercent: boolean };

/** How a field is compared, by its own rule and those of the groups and lists around it. */
type Manner = { text: 'exact' | 'loose' | 'similar'; tolerance?: Tolerance; isAnyOrder: boolean; isIgnored: boolean };

const EXACT: Manner = { text: 'exact', isAnyOrder: false, isIgnored: false };

export function toleranceOf(within: number | string): Tolerance | undefined {
  const [, digits, percent] = /^\s*((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d\d?)?)\s*(%?)\s*$/i.exec(String(within)) ?? [];
  return digits === undefined ? undefined : { amount: Number(digits), isPercent: percent === '%' };
}

function withRule(outer: Manner, rule: MatchRule | undefined): Manner {
  if (rule === undefined) return outer;
  if (rule === 'exact') return EXACT;
  if (rule === 'ignore') return { ...outer, isIgnored: true };
  const manner = { ...outer, isIgnored: false };
  if (typeof rule === 'object') return { ...manner, tolerance: toleranceOf(rule.within) };
  return rule === 'any-order' ? { ...manner, isAnyOrder: true } : { ...manner, text: rule };
}

const joinField = (outer: string, inner: string): string =>
  `${outer}${outer && inner && !inner.startsWith('[') ? '.' : ''}${inner}`;

/** A field of the answer or of a tool's input, with the rules that apply to it. Fields inside it are made on demand. */
export class Field {
  /** As `match` and the figures name it. */
  readonly name: string;
  readonly rule: MatchRule | undefined;
  readonly manner: Manner;
  /** No rule at or inside it lets through more than the loose form of a text. */
  readonly isStrict: boolean;
  /** It takes a number either bare or in a string, as Pydantic's `Decimal` does. */
  readonly isDecimal: boolean;
  private readonly isTime: boolean;
  private readonly isListed: boolean;
  private readonly members = new Map<string, Field>();
  private items: Field | undefined;

  constructor(
    readonly described: Described,
    private readonly rules: Map<string, MatchRule>,
    private readonly prefix: string,
    private readonly place = '',
    outer = EXACT,
  ) {
    this.name = joinField(prefix, place) || WHOLE_ANSWER;
    this.rule = rules.get(place);
    this.manner = withRule(outer, this.rule);
    this.isTime = ['time', 'date-time'].includes(described.text('format') ?? '');
    this.isDecimal = described.types.includes('number') && described.types.includes('string');
    this.isListed = described.isListed;
    this.isStrict =
      !this.manner.tolerance &&
      this.manner.text !== 'similar' &&
      ![...rules].some(([key, rule]) => key.startsWith(place) && (rule === 'similar' || typeof rule === 'object'));
  }

  get item(): Field {
    this.items ??= this.inner(this.described.items(0), '[]');
    return this.items;
  }

  member(key: string): Field {
    let member = this.members.get(key);
    if (!member) {
      member = this.inner(this.described.member(key).described, fieldOf(toPointer([key])));
      this.members.set(key, member);
    }
    return member;
  }

  step(step: string | number): Field {
    return typeof step === 'number' ? this.item : this.member(step);
  }

  /** What of a string counts under `exact`. */
  foldFor(expected: string): (text: string) => string {
    if (this.isTime) return hasOffset(expected) ? instant : clockTime;
    return this.isListed ? caseless : asTyped;
  }

  private inner(described: Described, step: string): Field {
    return new Field(described, this.rules, this.prefix, joinField(this.place, step), this.manner);
  }
}

/** A draft's match rules, read against its schemas. */
export class MatchRules {
  /** The keys that name no field. */
  readonly unused: string[] = [];
  readonly problems: string[] = [];
  readonly ignoresToolChoice: boolean = false;
  private readonly byTool = new Map<string | undefined, Map<string, MatchRule>>();
  private readonly roots = new Map<string | undefined, Field>();

  /** `later` is the draft as it is now, whose schemas may have gained fields. */
  constructor(
    private readonly draft: Draft,
    later = draft,
  ) {
    for (const [key, rule] of Object.entries(draft.match ?? {})) {
      const path = key === WHOLE_ANSWER ? '' : key.replaceAll('[]', '[0]');
      const header = joinField('expected', path);
      if (isToolChoiceHeader(header, draft)) {
        this.ignoresToolChoice = rule === 'ignore';
        continue;
      }
      const target = [draft, later].map((each) => targetOf(header, each)).find((each) => 'path' in each);
      if (!target || /\[\s*\d/.test(key)) this.unused.push(key);
      else if (typeof rule === 'object' && !toleranceOf(rule.within))
        this.problems.push(`The rule for \`${key}\` needs an amount such as 0.01, or a percentage such as 1%.`);
      else this.rulesOf(target.tool).set(fieldOf(toPointer(target.path)), rule);
    }
  }

  /** The answer, or a tool's input. */
  root(tool?: string): Field {
    let root = this.roots.get(tool);
    if (!root) {
      const described = tool === undefined ? answerSchema(this.draft) : toolSchema(this.draft, tool);
      root = new Field(described, this.rulesOf(tool), tool ?? '');
      this.roots.set(tool, root);
    }
    return root;
  }

  private rulesOf(tool = answerTool(this.draft)): Map<string, MatchRule> {
    const rules = this.byTool.get(tool) ?? new Map<string, MatchRule>();
    this.byTool.set(tool, rules);
    return rules;
  }
}
