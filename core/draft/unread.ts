import { INFERRED } from '../rules/evidence.ts';
import type { RawFinding, RuleInfo } from '../rules/rule.ts';
import type { Draft } from './draft.ts';
import { OUTPUT_ID } from './schemas.ts';

/** A part of a schema's source that Import could not read. No check of the schema can find what it lacks. */
export const unreadRule: RuleInfo = { name: 'unread', severity: 'warning', summary: '', evidence: INFERRED };

export function unreadOf({ output, tools }: Draft, schemaId: string): string[] {
  return (schemaId === OUTPUT_ID ? output : tools.find(({ id }) => id === schemaId))?.unread ?? [];
}

export function withUnread(draft: Draft, schemaId: string, parts: string[]): Draft {
  const unread = parts.length > 0 ? parts : undefined;
  if (schemaId === OUTPUT_ID) return { ...draft, output: { ...draft.output, unread } };
  return { ...draft, tools: draft.tools.map((tool) => (tool.id === schemaId ? { ...tool, unread } : tool)) };
}

export const unreadFinding = (part: string): RawFinding => ({
  rule: unreadRule,
  details: { message: `The source was only partly read. ${part}`, unreadPart: part },
});

export function withoutUnreadPart(draft: Draft, schemaId: string, part: string): Draft {
  const kept = unreadOf(draft, schemaId).filter((other) => other !== part);
  return withUnread(draft, schemaId, kept);
}
