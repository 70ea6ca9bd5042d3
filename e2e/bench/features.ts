import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify as toYaml } from 'yaml';
import { exampleBody } from '../../core/rules/example.ts';
import { runFormwork } from '../support/formwork.ts';
import { Playground } from '../support/playground.ts';
import { eventText, messageEvents } from '../support/replies.ts';
import { adaptSchema, checkRequest, diagnoseReply } from './library.ts';
import { interleave, type Row, type Section, timed } from './measure.ts';
import { openEditor, withBrowser } from './page.ts';

const USUAL_GROUPS = 8;
/** Twice as much as ten times the input should take, which leaves room for noise and none for a square. */
const MAX_GROWTH = 20;

/** About half a kilobyte a group, with something in each for the checker to find and for Adapt to rewrite. */
function inputs(groups: number) {
  const names = Array.from({ length: groups }, (_, index) => `group_${index}`);
  const group = {
    type: 'object',
    properties: {
      name: { type: 'string', maxLength: 80 },
      count: { type: 'integer', minimum: 0 },
      tags: { type: 'object', additionalProperties: { type: 'string' } },
    },
    required: ['name', 'count', 'tags'],
  };
  const schema = {
    type: 'object',
    properties: Object.fromEntries(names.map((name) => [name, group])),
    required: names,
  };
  const value = Object.fromEntries(names.map((name) => [name, { name, count: 1, tags: { a: 'b' } }]));
  const text = JSON.stringify(schema, null, 2);
  const adapter = adaptSchema(JSON.parse(text));
  const request = exampleBody({ schema: adapter.schema, body: { max_tokens: 64_000 } });
  const stream = messageEvents([{ type: 'text', text: JSON.stringify(adapter.encode(value)) }], 'end_turn')
    .map(eventText)
    .join('');
  const zodGroup =
    'z.object({ name: z.string().max(80), count: z.int().min(0), tags: z.record(z.string(), z.string()) })';
  const zod = `import { z } from 'zod';\nexport const All = z.object({\n${names.map((name) => `  ${name}: ${zodGroup},\n`).join('')}});\n`;
  const pydantic = [
    'from pydantic import BaseModel, Field',
    ...names.map(
      (name) =>
        `class Model_${name}(BaseModel):\n    name: str = Field(max_length=80)\n    count: int = Field(ge=0)\n    tags: dict[str, str]`,
    ),
    `class All(BaseModel):\n${names.map((name) => `    ${name}: Model_${name}\n`).join('')}`,
  ].join('\n\n');
  return { text, value, adapter, request, stream, zod, pydantic, yaml: toYaml(JSON.parse(text)) };
}

/** Each feature through each interface, at a usual size and at ten times that. */
export const features: Section = () =>
  withBrowser(async (stage) => {
    const folder = await mkdtemp(join(tmpdir(), 'formwork-bench-'));
    const probesAt = async (groups: number): Promise<Record<string, () => Promise<number>>> => {
      const { text, value, adapter, request, stream, zod, pydantic, yaml } = inputs(groups);
      const write = async (name: string, content: string): Promise<string> => {
        await writeFile(join(folder, `${groups}-${name}`), content);
        return join(folder, `${groups}-${name}`);
      };
      const schemaFile = await write('schema.json', text);
      const requestFile = await write('request.json', JSON.stringify(request));
      const zodFile = await write('schema.ts', zod);
      const pydanticFile = await write('schema.py', pydantic);
      const yamlFile = await write('schema.yaml', yaml);
      const post = async (path: string, body: string): Promise<string> => {
        const response = await fetch(stage.app.url + path, { method: 'POST', body });
        if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
        return response.text();
      };
      const page = await openEditor(stage);
      const playground = new Playground(page);
      await playground.setSchema(text);
      await playground.button('Fix all').waitFor();
      /** From a click to the sight of something, on the page's own clock, and then back. */
      const clicked = (name: string, selector: string, undo: () => Promise<unknown>) => async (): Promise<number> => {
        const control = page
          .getByRole('button', { name, exact: true })
          .or(page.getByRole('tab', { name, exact: true }))
          .or(page.getByLabel(name, { exact: true }))
          .first();
        const time = await control.evaluate(async (element: HTMLElement, wanted) => {
          const start = performance.now();
          element.click();
          while (!document.querySelector(wanted)) await new Promise(requestAnimationFrame);
          return performance.now() - start;
        }, selector);
        await undo();
        await page.locator(selector).first().waitFor({ state: 'detached' });
        return time;
      };
      const closeDialog = (): Promise<void> => page.keyboard.press('Escape');
      const imported = (source: string) => async (): Promise<number> => {
        await playground.button('Import').click();
        const box = playground.field('Text to import');
        await box.fill('');
        await playground.region('Preview').getByText('Import what you already have').waitFor();
        const time = await box.evaluate(async (element: HTMLElement, pasted) => {
          const start = performance.now();
          // React watches the element's own setter, and takes no notice of a change made through it.
          Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, 'value')?.set?.call(element, pasted);
          element.dispatchEvent(new InputEvent('input', { bubbles: true, inputType: 'insertFromPaste' }));
          while (!document.querySelector('dialog [aria-label=Preview] figure'))
            await new Promise(requestAnimationFrame);
          return performance.now() - start;
        }, source);
        await closeDialog();
        return time;
      };
      await playground.button('Share').click();
      await page.getByText('all of it (').click();
      const snapshot = (await playground.region('Snapshot').textContent()) ?? '';
      await closeDialog();
      return {
        'library: checkRequest': timed(() => checkRequest(request)),
        'library: adaptSchema': timed(() => adaptSchema(JSON.parse(text))),
        'library: adaptSchema with fit': timed(() => adaptSchema(JSON.parse(text), { fit: 72 })),
        'library: encode, restore and validate': timed(() => adapter.validate(adapter.restore(adapter.encode(value)))),
        'library: diagnoseReply': timed(() => diagnoseReply({ request, status: 200, body: stream })),
        'CLI: check': timed(() => runFormwork(['check', schemaFile])),
        'CLI: adapt': timed(() => runFormwork(['adapt', schemaFile])),
        'CLI: adapt --fit': timed(() => runFormwork(['adapt', schemaFile, '--fit', '72'])),
        'CLI: check, of Zod source': timed(() => runFormwork(['check', zodFile])),
        'CLI: check, of Pydantic source': timed(() => runFormwork(['check', pydanticFile])),
        'CLI: check, of YAML': timed(() => runFormwork(['check', yamlFile])),
        'CLI: run, simulated': timed(() => runFormwork(['run', requestFile, '--target', 'simulator'])),
        'HTTP: run, to the stand-in': timed(() =>
          post('/api/run?model=claude-sonnet-5-5&location=global', JSON.stringify(request)),
        ),
        'HTTP: store a snapshot': timed(() => post('/api/snapshots', snapshot)),
        'page: Fix all, to its diff': clicked('Fix all', 'dialog figure', closeDialog),
        'page: Adapt, to its changes': clicked('Adapt', '[aria-label=Changes]', () =>
          playground.field('Adapt').uncheck(),
        ),
        'page: Import of JSON, to its preview': imported(text),
        'page: Import of Zod, to its preview': imported(zod),
        'page: Import of Pydantic, to its preview': imported(pydantic),
        'page: Fields': clicked('Fields', '[data-fields] fieldset', () => playground.tab('JSON')),
        'page: Code': clicked('Code', '[aria-label=Result] pre', () => playground.tab('Result')),
        'page: Share': clicked('Share', 'dialog [aria-label="A file"]', closeDialog),
      };
    };
    const [usual, large] = [await probesAt(USUAL_GROUPS), await probesAt(10 * USUAL_GROUPS)];
    const rows: Row[] = [];
    for (const work of Object.keys(usual)) {
      const [time, ours] = await interleave(work.startsWith('library') ? 101 : 5, usual[work], large[work]);
      rows.push({
        work: `${work}, ten times the usual`,
        ours,
        peer: { name: 'the usual size', time },
        target: `grows under ${MAX_GROWTH}x`,
        isMet: ours < MAX_GROWTH * time,
      });
    }
    await rm(folder, { recursive: true });
    return rows;
  });
