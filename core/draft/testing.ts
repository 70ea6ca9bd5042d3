const object = (properties: object) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const numbered = <T>(name: string, count: number, value: (index: number) => T): Record<string, T> =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${name}_${index}`, value(index)]));

/** A financial report with fields that fold and parts that do not, and a valid answer to it. */
export function largeReport(sections = 8, metrics = 40): { schema: object; answer: Record<string, unknown> } {
  const section = (index: number) =>
    object({
      heading: { type: 'string', description: 'The heading, as it is printed in the report.' },
      [`rows_${index}`]: { type: 'array', items: object({ label: { type: 'string' }, amount: { type: 'number' } }) },
      [`source_${index}`]: object({ page: { type: 'integer' }, audited: { type: 'boolean' } }),
    });
  return {
    schema: object({
      company: { type: 'string' },
      ...numbered('metric', metrics, () => ({ type: 'number', minimum: 0, description: 'In thousands of dollars.' })),
      ...numbered('section', sections, section),
      auditor: { type: 'string' },
    }),
    answer: {
      company: 'Acme',
      ...numbered('metric', metrics, (index) => index),
      ...numbered('section', sections, (index) => ({
        heading: 'Sales',
        [`rows_${index}`]: [{ label: 'North', amount: 5 }],
        [`source_${index}`]: { page: 2, audited: true },
      })),
      auditor: 'Ada',
    },
  };
}
