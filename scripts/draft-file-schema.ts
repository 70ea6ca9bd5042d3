import { writeFileSync } from 'node:fs';
import { draftFileSchema } from '../core/draft-file/format.ts';
import { pretty } from '../core/json/stringify.ts';

writeFileSync(new URL('../docs/draft-file.schema.json', import.meta.url), `${pretty(draftFileSchema())}\n`);
