import { checkSchema, type Options } from '../../core/index.ts';
import { type Section, tally } from './section.ts';

const USES: Options[] = [{}, { use: 'tool' }, { model: 'claude-sonnet-5-6' }];

export const schemas: Section = async (cases) => [
  await tally(
    'a real schema is checked without a crash, and each finding has a place',
    cases.schemas(),
    ({ schema }) => {
      const text = JSON.stringify(schema, null, 2);
      const lost = USES.flatMap((options) => checkSchema(text, options)).find(
        ({ range }) => !range || range.end <= range.start || range.end > text.length,
      );
      return lost && `${lost.rule} has no place`;
    },
  ),
];
