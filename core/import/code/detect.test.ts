import { expect, test } from 'vitest';
import { detectCode } from './detect.ts';
import application from './fixtures/application.txt?raw';
import models from './fixtures/models.py?raw';

const MODEL = 'class A(BaseModel):\n    a: int';
const ZOD = 'const A = z.object({})';

test.each([
  [application, 'zod'],
  [ZOD, 'zod'],
  ['z.object({ a: z.string() })', 'zod'],
  ['\uFEFF// note: one\r\n  export const A: z.ZodType = z\r\n.object({})', 'zod'],
  ['import * as v from "zod/v4"', 'zod'],
  [models, 'pydantic'],
  [`\`\`\`python\n${MODEL}\n\`\`\``, 'pydantic'],
  ['\tclass A(Mixin, pydantic.BaseModel):\n\t\ta: int', 'pydantic'],
  [`MAX_COUNT: int = 3\n${MODEL}`, 'pydantic'],
  [`NAME="x"\n${MODEL}`, 'pydantic'],
  [`"""Usage: see below"""\n${MODEL}`, 'pydantic'],
  [JSON.stringify({ description: `${MODEL}\n${ZOD}` }), undefined],
  [JSON.stringify(ZOD), undefined],
  [`/*\n${ZOD}\n*/\n{}`, undefined],
  [`// from ${ZOD}\n{}`, undefined],
  [`# a schema\ndescription: |\n  ${MODEL}`, undefined],
  [`my notes: |\n  ${ZOD}`, undefined],
  [`---\n- |\n  ${ZOD}`, undefined],
  [`curl "$URL" -d '\n${MODEL}'`, undefined],
  [`set -e\nexport URL=x\ncurl "$URL" -d '\n${ZOD}'`, undefined],
  ['Make me something like z.object({}) or a BaseModel', undefined],
  ['', undefined],
])('case %#', (text, form) => expect(detectCode(text)).toBe(form));
