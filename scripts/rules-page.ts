import { pretty } from '../core/json/stringify.ts';
import { checkRequest } from '../core/rules/check-request.ts';
import type { Evidence } from '../core/rules/evidence.ts';
import { exampleBody } from '../core/rules/example.ts';
import { BUDGET_RULES, REQUEST_RULES, SCHEMA_RULES, TEXT_RULES } from '../core/rules/registry.ts';
import type { Example, RuleInfo } from '../core/rules/rule.ts';

export const RULES_PAGE = new URL('../docs/rules.md', import.meta.url);

const GROUPS: [string, readonly (RuleInfo & { example?: Example })[]][] = [
  ['Text', TEXT_RULES],
  ['Schemas', SCHEMA_RULES],
  ['Limits across a request', BUDGET_RULES],
  ['The request', REQUEST_RULES],
];
const MAX_EXAMPLE_LENGTH = 420;

const INTRODUCTION = `# Rules

<!-- Generated from core/rules by \`npm run docs:rules\`. -->

The page, \`formwork check\`, \`checkSchema\` and \`checkRequest\` apply the same rules. Each rule is listed with its usual
severity; a finding's own can differ with the model and the case.

| Severity | Meaning |
|---|---|
| error | Observed to fail, or documented to fail and never observed to pass |
| warning | Documented to fail but observed to pass, accepted but harmful, or a risk |
| hint | Advice |

A fix keeps the meaning if every answer still fits the original schema, and no field is lost or reshaped.
\`formwork check --fix\` applies those; the others need \`--unsafe\`. Neither touches a hint.

The evidence is the vendors' documents and public reports. \`formwork doctor --rules\` tries the examples on your project.`;

function cite({ basis, url, date }: Evidence): string {
  const words = date ? `${basis}, ${date}` : basis;
  return url ? `[${words}](${url})` : words;
}

/** The example, and what the checker really says about it. */
function demonstrate(name: string, example: Example): (string | undefined | false)[] {
  const { schema, body, use, model, location } = example;
  const finding = checkRequest(exampleBody(example), { model, location }).find(({ rule }) => rule === name);
  const setting = [
    use === 'tool' && ' as a strict tool',
    model && ` on \`${model}\``,
    location && ` in \`${location}\``,
  ];
  const json = JSON.stringify(body ?? schema ?? {});
  const shown = json.length <= 100 ? json : pretty(body ?? schema);
  const isShown = json !== '{}' && json.length <= MAX_EXAMPLE_LENGTH;
  const facts = [
    finding?.message && `- Finding: ${finding.message}`,
    finding?.apiMessage && `- The API says: \`\` ${finding.apiMessage} \`\``,
    finding?.fix && `- Fix: ${finding.fix.title} (${finding.fix.safe ? 'keeps' : 'changes'} the meaning)`,
  ];
  return [
    `Example${setting.filter(Boolean).join('')}:`,
    isShown && `\`\`\`json\n${shown}\n\`\`\``,
    facts.filter(Boolean).join('\n'),
  ];
}

export function rulesPage(): string {
  const index = GROUPS.map(
    ([title, rules]) => `| ${title} | ${rules.map(({ name }) => `[${name}](#${name})`).join(', ')} |`,
  );
  const sections = GROUPS.flatMap(([title, rules]) => [
    `## ${title}`,
    ...rules.flatMap(({ name, severity, evidence, summary, example }) => [
      `### ${name}`,
      `**${severity}** · ${cite(evidence)}`,
      summary,
      ...(example ? demonstrate(name, example) : []),
    ]),
  ]);
  return `${[INTRODUCTION, ['| Group | Rules |', '|---|---|', ...index].join('\n'), ...sections].filter(Boolean).join('\n\n')}\n`;
}
