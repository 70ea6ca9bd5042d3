import { writeFileSync } from 'node:fs';
import { RULES_PAGE, rulesPage } from './rules-page.ts';

writeFileSync(RULES_PAGE, rulesPage());
