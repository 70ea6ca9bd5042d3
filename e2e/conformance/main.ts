import { readCommandLine } from '../fixtures/cases.ts';
import { adapt } from './adapt.ts';
import { errors } from './errors.ts';
import { exported } from './export.ts';
import { fit } from './fit.ts';
import { fixes } from './fixes.ts';
import { imports } from './import.ts';
import { recorded } from './recorded.ts';
import { requests } from './requests.ts';
import { roundTrips } from './round-trips.ts';
import { schemas } from './schemas.ts';
import type { Section } from './section.ts';
import { sources } from './sources.ts';
import { streams } from './streams.ts';
import { suspects } from './suspects.ts';

const SECTIONS: Record<string, Section> = {
  requests,
  recorded,
  errors,
  streams,
  suspects,
  sources,
  schemas,
  fixes,
  adapt,
  fit,
  imports,
  export: exported,
  'round-trips': roundTrips,
};
const MISSES_SHOWN = 10;

const { cases, sections } = readCommandLine('conformance', SECTIONS);
for (const [name, section] of sections) {
  console.log(name);
  for (const { claim, total, misses, least = total } of await section(cases)) {
    const passed = total - misses.length;
    if (passed < least) process.exitCode = 1;
    console.log(`  ${passed < least ? 'MISS' : 'ok  '} ${`${passed}/${total}`.padStart(9)}  ${claim}`);
    for (const miss of misses.filter(Boolean).slice(0, MISSES_SHOWN))
      console.log(`${' '.repeat(20)}${miss.slice(0, 400)}`);
  }
}
