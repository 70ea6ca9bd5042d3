import { isDeepStrictEqual } from 'node:util';
import { adaptAll } from '../../core/adapt/adapt.ts';
import { adapterOf } from '../../core/adapt/adapter.ts';
import { UNRESTORED } from '../../core/adapt/plan.ts';
import { restore } from '../../core/adapt/restore.ts';
import { DEFAULT_MODEL } from '../../core/api/models.ts';
import { modelOf } from '../../core/export/model.ts';
import { typeNamer } from '../../core/export/names.ts';
import { pydanticSource } from '../../core/export/python/pydantic.ts';
import { restoreSource as pythonRestore } from '../../core/export/python/restore.ts';
import { Imports } from '../../core/export/python/syntax.ts';
import { PYTHON, runFiles } from '../../core/export/testing.ts';
import { restoreSource as typescriptRestore } from '../../core/export/typescript/restore.ts';
import { zodSource } from '../../core/export/typescript/zod.ts';
import { startGoogle } from '../support/google.ts';
import { type Section, tally } from './section.ts';

/** Each driver loads every source and calls its `subject` on each input: `{value}`, or `{error}` if that throws. */
const DRIVERS = {
  'driver.mts': `import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import { z } from 'zod';
const attempt = (work) => { try { return { value: work() }; } catch (error) { return { error: String(error.message) }; } };
const load = (source) => new Function('z', transformSync(source, { loader: 'ts' }).code + '; return subject')(z);
console.log(JSON.stringify(JSON.parse(readFileSync('work.json', 'utf8')).map(({ source, inputs }) => {
  const loaded = attempt(() => load(source));
  return inputs.map((input) => loaded.error ? loaded : attempt(() => loaded.value(input)));
})));`,
  'driver.py': `import json, sys, types
def attempt(work, *arguments):
    try: return {"value": work(*arguments)}
    except Exception as error: return {"error": str(error)}
def load(source):
    module = sys.modules["emitted"] = types.ModuleType("emitted")
    module.json = json
    exec(source, module.__dict__)
    return module.subject
def results(source, inputs):
    loaded = attempt(load, source)
    return [loaded if "error" in loaded else attempt(loaded["value"], each) for each in inputs]
print(json.dumps([results(**job) for job in json.load(open("work.json"))]))`,
};

async function drive(name, work) {
  const google = await startGoogle();
  const files = [
    { name, text: DRIVERS[name] },
    { name: 'work.json', text: JSON.stringify(work) },
  ];
  const { failed, stdout, stderr } = await runFiles(files, google);
  await google.close();
  if (failed) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** The value with one part spoiled, in each way and place: an item doubled, a key dropped, another type. */
function* spoiled(value) {
  yield typeof value === 'string' ? '{"a":1,"a":2}' : 'text';
  if (typeof value !== 'object' || value === null) return;
  const isList = Array.isArray(value);
  yield isList ? [...value, ...value] : Object.fromEntries(Object.entries(value).slice(1));
  for (const [key, member] of Object.entries(value))
    for (const other of spoiled(member)) yield Object.assign(isList ? [...value] : { ...value }, { [key]: other });
}

/** With `fit`, only a schema that needs Fit has a plan. */
function planned({ id, schema, answers = [] }, fit?: number) {
  try {
    const [adaptation] = adaptAll([{ schema, use: 'output' }], DEFAULT_MODEL, undefined, fit);
    if (fit && !adaptation.fields) return [];
    const written = answers.map(adapterOf(adaptation).encode);
    const bad = [...spoiled(written[0])];
    const inputs = [...written, ...bad.filter((_, index) => index % Math.ceil(bad.length / 20) === 0)];
    return adaptation.plan ? [{ id: fit ? `${id} under ${fit}` : id, fit, plan: adaptation.plan, inputs }] : [];
  } catch {
    // The section on Adapt counts the schemas that it refuses.
    return [];
  }
}

function disagreement(plan, input, { value, error }) {
  const ours = JSON.stringify(restore(plan, input));
  const agrees = ours.includes(UNRESTORED)
    ? error?.startsWith('Cannot restore $')
    : isDeepStrictEqual(value, JSON.parse(ours));
  return !agrees && `${error ?? JSON.stringify(value)} for ${ours}`;
}

/** The low limit makes small schemas use every encoding too. */
const FIT_LIMITS = [72, 16];

const LANGUAGES = [
  {
    name: 'TypeScript',
    library: 'Zod',
    driver: 'driver.mts',
    restoreOf: typescriptRestore,
    typesOf: (model) => `${zodSource(model)}\nconst subject = (value) => void Root.parse(value);`,
  },
  {
    name: 'Python',
    library: 'Pydantic',
    driver: 'driver.py',
    restoreOf: pythonRestore,
    typesOf(model, newName) {
      const imports = new Imports();
      const source = pydanticSource(model, imports, newName);
      return `${imports}\n${source}\ndef subject(value): Root.model_validate(value).model_dump_json()`;
    },
  },
].filter(({ name }) => name !== 'Python' || PYTHON);

export const exported: Section = async (cases) => {
  const rows = cases.rows('schemas').map((row, index) => ({ ...row, index }));
  const plans = [undefined, ...FIT_LIMITS]
    .flatMap((fit) => rows.flatMap((row) => planned(row, fit)))
    .map((row, index) => ({ ...row, index }));
  const results = [];
  for (const { name, library, driver, restoreOf, typesOf } of LANGUAGES) {
    const restored = await drive(
      driver,
      plans.map(({ plan, inputs }) => ({ source: restoreOf([['subject', plan]]), inputs })),
    );
    const checked = await drive(
      driver,
      rows.map(({ schema, answers, wrong = [] }) => {
        const newName = typeNamer();
        return { source: typesOf(modelOf(schema, newName('Root'), newName), newName), inputs: [...answers, ...wrong] };
      }),
    );
    const accepting = await tally(`emitted ${library} types accept every valid answer`, rows, ({ index, answers }) =>
      checked[index]
        .slice(0, answers.length)
        .find(({ error }) => error)
        ?.error.replace(/\s+/g, ' '),
    );
    const wrong = rows.flatMap(({ index, answers }) => checked[index].slice(answers.length));
    const passed = wrong.filter(({ error }) => !error).map(() => '');
    const disagrees = ({ index, plan, inputs }) =>
      inputs.map((input, at) => disagreement(plan, input, restored[index][at])).find(Boolean);
    results.push(
      await tally(
        `emitted ${name} \`restore\` agrees on answers and on spoiled replies`,
        plans.filter(({ fit }) => !fit),
        disagrees,
      ),
      await tally(
        `the same, for schemas fitted under ${FIT_LIMITS.join(' and ')}`,
        plans.filter(({ fit }) => fit),
        disagrees,
      ),
      accepting,
      {
        claim: `emitted ${library} types refuse wrong answers`,
        total: wrong.length,
        misses: passed,
        least: 0.85 * wrong.length,
      },
    );
  }
  return results;
};
