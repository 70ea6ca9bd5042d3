import { asText } from '../json/stringify.ts';
import { isObject, type Json, type JsonObject } from '../json/value.ts';
import { type Budgets, budgetsOf, countBudgets } from './budgets.ts';
import { SchemaDocument } from './document.ts';
import { BUDGET_RULES, REQUEST_RULES, SCHEMA_RULES } from './registry.ts';
import { type CallOptions, isCustomTool, type RequestContext, requestContext } from './request-context.ts';
import type { FindingDetails, RawFinding, SchemaRule } from './rule.ts';

export type Inspection = { rawFindings: RawFinding[]; documents: SchemaDocument[]; budgets: Budgets };

const rulesByKeyword = new Map<string, SchemaRule[]>();
for (const rule of SCHEMA_RULES) {
  for (const keyword of rule.keywords ?? [])
    rulesByKeyword.set(keyword, [...(rulesByKeyword.get(keyword) ?? []), rule]);
}
const documentRules = SCHEMA_RULES.filter((rule) => rule.document);
const siteRules = SCHEMA_RULES.filter((rule) => rule.site);

function inspectDocument(document: SchemaDocument, rawFindings: RawFinding[]): void {
  const { strict } = document.usage;
  let rule: SchemaRule;
  const report = (details: FindingDetails): void => void rawFindings.push({ rule, details, document });
  for (rule of documentRules) if (strict || rule.everywhere) rule.document?.(document, report);
  for (const site of document.sites) {
    const isEnforced = strict && site.enforced;
    for (rule of siteRules) if (isEnforced || rule.everywhere) rule.site?.(site, report, document);
    for (const keyword of site.keys) {
      const rules = rulesByKeyword.get(keyword);
      if (rules) for (rule of rules) if (isEnforced || rule.everywhere) rule.keyword?.(site, keyword, report, document);
    }
  }
}

export function inspectSchemas(documents: SchemaDocument[], model: string): Inspection {
  const rawFindings: RawFinding[] = [];
  for (const document of documents) inspectDocument(document, rawFindings);
  const [only, another] = documents;
  const budgets = only && !another ? only.once(budgetsOf) : countBudgets(documents);
  for (const rule of BUDGET_RULES)
    rule.check(budgets, (details, document) => rawFindings.push({ rule, details, document }), model);
  return { rawFindings, documents, budgets };
}

export function schemasOf({ body, format, tools, modelId: model }: RequestContext): SchemaDocument[] {
  const formats: [Json | undefined, string[]][] = [
    [format, ['output_config', 'format']],
    [body.output_format, ['output_format']],
  ];
  const outputs = formats.flatMap(([holder, path]) =>
    isObject(holder) && holder.schema !== undefined
      ? [new SchemaDocument(holder.schema, { use: 'output', strict: true, model, path: [...path, 'schema'] })]
      : [],
  );
  const inputs = tools.flatMap((tool, index) => {
    if (!isCustomTool(tool) || tool.input_schema === undefined) return [];
    const path = ['tools', index, 'input_schema'];
    return [
      new SchemaDocument(tool.input_schema, {
        use: 'tool',
        strict: tool.strict === true,
        model,
        path,
        label: asText(tool.name),
      }),
    ];
  });
  return [...outputs, ...inputs];
}

export function inspectRequest(body: JsonObject, where: CallOptions): Inspection {
  const request = requestContext(body, where);
  const rawFindings: RawFinding[] = [];
  for (const rule of REQUEST_RULES) rule.check(request, (details) => rawFindings.push({ rule, details }));
  const schemas = inspectSchemas(schemasOf(request), request.modelId);
  return { ...schemas, rawFindings: rawFindings.concat(schemas.rawFindings) };
}
