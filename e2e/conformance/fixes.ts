import { pretty } from '../../core/json/stringify.ts';
import { fixAll, fixAllFilter } from '../../core/rules/fix.ts';
import { createValidator } from '../../core/schema/validate/validate.ts';
import { type Section, tally } from './section.ts';

const fixed = (text: string, unsafe: boolean): string => fixAll(text, { kind: 'schema' }, fixAllFilter(unsafe)).text;

export const fixes: Section = async (cases) => {
  const rows = cases.schemas().map((row) => ({ ...row, text: pretty(row.schema) }));
  const settles =
    (unsafe: boolean) =>
    ({ text }: { text: string }) => {
      const once = fixed(text, unsafe);
      JSON.parse(once);
      return fixed(once, unsafe) !== once && 'a second Fix all changes it';
    };
  return [
    await tally('the safe Fix all parses and is idempotent', rows, settles(false)),
    await tally('the unsafe Fix all parses and is idempotent', rows, settles(true)),
    {
      ...(await tally(
        'a wrong value fails the original (for information)',
        rows.filter((row) => row.wrong?.length),
        ({ schema, wrong = [] }) => {
          const validate = createValidator(schema);
          return wrong.some((value) => validate(value).length === 0) && 'it fits, so the next claim leaves it out';
        },
      )),
      least: 0,
    },
    await tally(
      'safe fixes keep valid answers valid and wrong ones invalid',
      rows.filter((row) => row.answers ?? row.wrong),
      ({ schema, text, answers = [], wrong = [] }) => {
        const validate = createValidator(JSON.parse(fixed(text, false)));
        const [lost] = answers.flatMap((answer) => validate(answer));
        if (lost) return `an answer now fails at “${lost.pointer}”: ${lost.message}`;
        const original = createValidator(schema);
        return (
          wrong.some((value) => validate(value).length === 0 && original(value).length > 0) &&
          'a wrong value now passes'
        );
      },
    ),
  ];
};
