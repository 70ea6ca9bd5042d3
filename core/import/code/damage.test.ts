import fc from 'fast-check';
import { expect, test } from 'vitest';
import application from './fixtures/application.txt?raw';
import models from './fixtures/models.py?raw';
import { readPydantic } from './pydantic.ts';
import { readZod } from './zod.ts';

const insertion = fc.oneof(fc.constantFrom(...'()[]{}"\'`\\,.:=*|#\n\t', '"""', 'class ', 'const ', ''), fc.string());
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(40), insertion), { minLength: 1, maxLength: 8 });

function damage(source, [position, length, inserted]) {
  const at = position % source.length;
  return source.slice(0, at) + inserted + source.slice(at + length);
}

test.each([
  ['Pydantic', readPydantic, models, 40],
  ['Zod', readZod, application, 15],
])('damaged %s source gives schemas or problems, and never an exception', async (_, read, source, numRuns) => {
  const property = fc.asyncProperty(edits, async (changes) => {
    const damaged = changes.reduce(damage, source);
    const { schemas, problems } = await read(damaged);
    expect(schemas.length + problems.length).toBeGreaterThan(0);
    for (const { line = 1, message } of problems) {
      // The last resort, which would hide a fault of the reader.
      expect(message).not.toContain('The source could not be read');
      expect(line).toBeLessThanOrEqual(damaged.split('\n').length + 1);
    }
  });
  await fc.assert(property, { seed: 7, numRuns });
});
