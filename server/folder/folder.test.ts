import { chmodSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { newDraft } from '../../core/draft/draft.ts';
import { Project } from '../../e2e/support/folder.ts';
import { runFormwork } from '../../e2e/support/formwork.ts';
import { textPdf } from '../../e2e/support/pdf.ts';
import { formworkForTest, rawRequest } from '../testing.ts';
import { ServedFolder } from './folder.ts';
import { sha256 } from './reading.ts';

const FILE = 'a.formwork.yaml';
const yaml = (more = '') => `formwork: 1\n${more}messages:\n  - role: user\n    content: Hello\n`;
const TABLE = 'id,file\n1,\n';
const PDF = textPdf([['Private']]);
const refTo = (name, bytes = PDF) => ({ name, hash: sha256(bytes), mediaType: 'application/pdf', size: bytes.length });

async function serve(files) {
  const project = new Project(files);
  onTestFinished(() => project.remove());
  const folder = await ServedFolder.open(project.root);
  async function edit(change, more = {}) {
    const { draft, revision } = await folder.read(FILE);
    return folder.save({ path: FILE, revision, draft: { ...draft, ...change(draft) }, ...more });
  }
  return { project, folder, edit };
}
const table = (cell, files = []) => ({ cases: { columns: ['file'], rows: [[cell]], files, selected: 0 } });

test('lists subfolders, but not packages, dot folders, environments or links', async () => {
  const hidden = ['node_modules/p', '.git', 'env', '../outside'].map((folder) => [`${folder}/${FILE}`, yaml()]);
  const files = { [FILE]: yaml('title: First\n'), 'sub/b.formwork.yaml': ': [', 'env/pyvenv.cfg': '' };
  const { project, folder } = await serve({ ...files, ...Object.fromEntries(hidden) });
  symlinkSync('../outside', project.path('linked'));
  expect(await folder.list()).toEqual([
    { path: FILE, title: 'First' },
    { path: 'sub/b.formwork.yaml', title: 'b' },
  ]);
});

test('a save keeps the mode, and an unchanged draft writes nothing', async () => {
  const { project, edit } = await serve({ [FILE]: yaml() });
  chmodSync(project.path(FILE), 0o664);
  const { ino } = statSync(project.path(FILE));
  await edit(() => ({}));
  expect(statSync(project.path(FILE)).ino).toBe(ino);
  await edit(() => ({ system: 'New' }));
  expect(project.read(FILE)).toContain('system: New');
  expect(statSync(project.path(FILE)).mode & 0o777).toBe(0o664);
  expect(project.list()).toEqual([FILE]);
});

test('of two saves from one revision only the first is written, and it can be repeated', async () => {
  const { project, folder } = await serve({ [FILE]: yaml() });
  const { draft, revision } = await folder.read(FILE);
  const save = (system) => folder.save({ path: FILE, revision, draft: { ...draft, system } });
  const results = await Promise.all(['One', 'Two', 'One'].map(save));
  expect(results.map(({ status }) => status)).toEqual(['saved', 'changed', 'saved']);
  expect(project.read(FILE)).toContain('One');
});

test('a comment added on disk is no conflict, and a deleted file is not made again', async () => {
  const { project, folder } = await serve({ [FILE]: yaml() });
  const { draft, revision } = await folder.read(FILE);
  const save = () => folder.save({ path: FILE, revision, draft: { ...draft, system: 'New' } });
  project.write(FILE, `# Note\n${yaml()}`);
  expect(await save()).toMatchObject({ status: 'saved' });
  expect(project.read(FILE)).toMatch(/^# Note\n/);
  rmSync(project.path(FILE));
  expect(await save()).toEqual({ status: 'changed' });
  expect(project.list()).toEqual([]);
});

test('turning JSON output off and on keeps the schema in its source file', async () => {
  const model = 'from pydantic import BaseModel\nclass A(BaseModel):\n    a: int\n';
  const { project, edit } = await serve({ [FILE]: yaml('schema: m.py#A\n'), 'm.py': model });
  for (const enabled of [false, true]) await edit(({ output }) => ({ output: { ...output, enabled } }));
  expect(project.read(FILE)).toContain('schema: m.py#A');
});

test('new files take free names', async () => {
  const { project, folder } = await serve({ [FILE]: yaml(), 'a-2.csv': 'mine' });
  const result = await folder.save({ draft: newDraft({ title: '../A', ...table('x.pdf') }) });
  expect(result).toMatchObject({ path: 'a-2.formwork.yaml' });
  expect([project.read(FILE), project.read('a-2.csv')]).toEqual([yaml(), 'mine']);
  expect(project.list()).toContain('a-2-2.csv');
});

test('a document added to a case is written beside the table', async () => {
  const { project, folder, edit } = await serve({ [FILE]: yaml('cases: data/t.csv\n'), 'data/t.csv': TABLE });
  const add = () => edit(() => table('new.pdf', [refTo('new.pdf')]));
  expect(await add()).toEqual({ status: 'needs-attachments', hashes: [sha256(PDF)] });
  folder.receive(PDF);
  expect(await add()).toMatchObject({ status: 'saved' });
  expect(await folder.read(FILE)).toMatchObject({ draft: { cases: { files: [{ hash: sha256(PDF) }] } } });
  expect(project.list()).toContain('data/new.pdf');
});

test('a save that would make a schema file read-only is refused', async () => {
  const { project, edit } = await serve({ [FILE]: yaml('schema: s.json\n'), 's.json': '{"type":"string"}' });
  const schema = '{"name":"a","input_schema":{"type":"object"}}';
  await expect(edit(() => ({ output: { enabled: true, schema } }))).rejects.toMatchObject({ status: 400 });
  expect(project.read('s.json')).toBe('{"type":"string"}');
});

test('a workbook is never rewritten, and its cases can move to a CSV file', async () => {
  const workbook = readFileSync(new URL('../../e2e/fixtures/cases.xlsx', import.meta.url));
  const { project, edit } = await serve({ [FILE]: yaml('cases: t.xlsx\n'), 't.xlsx': workbook });
  const change = ({ cases }) => ({ cases: { ...cases, rows: cases.rows.with(0, cases.rows[0].with(0, 'Edited')) } });
  expect(await edit(change)).toEqual({ status: 'workbook', path: 't.xlsx' });
  expect(await edit(change, { asCsv: true })).toMatchObject({ status: 'saved' });
  expect(project.read(FILE)).toBe(yaml('cases: t.csv\n'));
  expect(project.read('t.csv')).toContain('Edited');
  expect(readFileSync(project.path('t.xlsx'))).toEqual(workbook);
});

describe('guards', () => {
  const OTHERS = { '.env': 'KEY=1', 'package.json': '{}', 'private.pdf': PDF, '../out.json': '{}', '../out.pdf': PDF };

  test.each(['.env', 'package.json', '../out.formwork.yaml', `x/../${FILE}`])('%s is no draft file', async (path) => {
    const { folder } = await serve({ [FILE]: yaml(), '../out.formwork.yaml': yaml(), ...OTHERS });
    await expect(folder.read(path)).rejects.toMatchObject({ status: 404 });
    await expect(folder.save({ path, draft: newDraft() })).rejects.toMatchObject({ status: 404 });
  });

  test.each(['../out.json', 'link.json'])('a draft file cannot name %s, which is outside', async (name) => {
    const { project, folder } = await serve({ [FILE]: yaml(`schema: ${name}\n`), ...OTHERS });
    symlinkSync('../out.json', project.path('link.json'));
    expect(await folder.read(FILE)).toMatchObject({ problems: [{ path: FILE, line: 2 }] });
  });

  test.each(['private.pdf', '../out.pdf'])('a cell cannot be made to name %s', async (name) => {
    const { project, folder, edit } = await serve({ [FILE]: yaml('cases: t.csv\n'), 't.csv': TABLE, ...OTHERS });
    await expect(edit(() => table(name))).rejects.toMatchObject({ status: 403 });
    expect(project.read('t.csv')).toBe(TABLE);
    await expect(folder.attachment(sha256(PDF))).rejects.toMatchObject({ status: 404 });
  });

  test.each(['package.json', '"package.json"'])('the schema text %s stays text', async (schema) => {
    const { project, folder, edit } = await serve({ [FILE]: yaml(), ...OTHERS });
    await edit(() => ({ output: { enabled: true, schema } }));
    expect(await folder.read(FILE)).toMatchObject({ draft: { output: { schema: expect.stringContaining(schema) } } });
    await edit(() => ({ output: { enabled: true, schema: '{"type":"string"}' } }));
    expect(project.read('package.json')).toBe('{}');
  });

  test.each(['package.json', 'setup.py', 'private.pdf', '../new.pdf', '.git/x.pdf'])(
    'a case’s document is not written as %s',
    async (name) => {
      const { project, folder, edit } = await serve({ [FILE]: yaml('cases: t.csv\n'), 't.csv': TABLE, ...OTHERS });
      const [before, other] = [project.list(), textPdf([['Other']])];
      folder.receive(other);
      await edit(() => table(name, [refTo(name, other)]));
      const added = project.list().filter((path) => !before.includes(path));
      expect(added).toEqual(['a.files', expect.stringMatching(/^a\.files.[\w.-]+\.pdf$/)]);
      expect([project.read('package.json'), project.read('private.pdf')]).toEqual(['{}', Buffer.from(PDF).toString()]);
    },
  );

  test('the routes refuse another host, origin or folder', async () => {
    const { project, folder } = await serve({ [FILE]: yaml() });
    const app = await formworkForTest({ args: ['serve', project.root] });
    const status = async (headers, id = folder.id) =>
      (await rawRequest(app, `/api/folders/${id}/drafts`, { headers })).status;
    const refused = [{ host: 'example.com' }, { origin: 'http://localhost:1' }, { 'sec-fetch-site': 'cross-site' }];
    expect(await Promise.all([{}, ...refused].map((headers) => status(headers)))).toEqual([200, 403, 403, 403]);
    expect(await status({}, 'other')).toBe(404);
  });

  test('a folder is not served beyond loopback, even with a token', async () => {
    const { project } = await serve({});
    const env = { FORMWORK_ACCESS_TOKEN: 'a'.repeat(24) };
    const exit = await runFormwork(['serve', project.root, '--host', '0.0.0.0'], { env });
    expect(exit).toMatchObject({ code: 2, stderr: expect.stringContaining('loopback only') });
  });
});

describe('an undone edit', () => {
  const TOOLS = `tools:
  # Safe
  - name: find
    schema: find.json
  # Dangerous
  - name: cancel
    schema: models.py#Order
cases: t.csv
`;
  const FILES = {
    [FILE]: `${yaml()}    files: [docs/one.pdf]\n${TOOLS}`,
    'find.json': '{"type": "object"}',
    'models.py': 'from pydantic import BaseModel\n\nclass Order(BaseModel):\n    number: str\n',
    't.csv': 'id,file\r\n"1",two.pdf\r\n2,\r\n',
    'docs/one.pdf': textPdf([['One']]),
    'two.pdf': textPdf([['Two']]),
  };
  const REMOVALS = [
    ['a tool with a schema file', ({ tools }) => ({ tools: tools.slice(1) })],
    ['a tool from source code', ({ tools }) => ({ tools: tools.slice(0, 1) })],
    ['the table', () => ({ cases: undefined })],
    ['a case', ({ cases }) => ({ cases: { ...cases, rows: cases.rows.slice(1), files: [] } })],
    ['an attachment', ({ messages }) => ({ messages: [{ ...messages[0], files: [] }] })],
  ];
  const contents = (project) =>
    Object.fromEntries(project.list().flatMap((path) => (path === 'docs' ? [] : [[path, project.read(path)]])));

  test.each([...REMOVALS, ['a default', ({ tools }) => ({ tools: tools.map((tool) => ({ ...tool, strict: true })) })]])(
    'leaves every file as it was: %s',
    async (_name, change) => {
      const { project, folder, edit } = await serve(FILES);
      const [before, { draft }] = [contents(project), await folder.read(FILE)];
      await edit(change);
      expect(contents(project)).not.toEqual(before);
      expect(await edit(() => draft)).toMatchObject({ status: 'saved' });
      expect(contents(project)).toEqual(before);
    },
  );

  test.each(REMOVALS)('keeps what was typed meanwhile: %s', async (_name, change) => {
    const { project, folder, edit } = await serve(FILES);
    const [before, { draft }] = [contents(project), await folder.read(FILE)];
    await edit(change);
    for (let count = 1; count <= 35; count++) await edit(() => ({ system: `Text ${count}` }));
    expect(await edit(() => ({ ...draft, system: 'Text 35' }))).toMatchObject({ status: 'saved' });
    expect(contents(project)).toEqual({ ...before, [FILE]: before[FILE].replace('\n', '\nsystem: Text 35\n') });
  });

  test.each([FILE, 'find.json'])('does not overwrite a change on disk to %s', async (path) => {
    const { project, folder, edit } = await serve(FILES);
    const { draft } = await folder.read(FILE);
    await edit(({ tools }) => ({ tools: tools.slice(1) }));
    const added = path === FILE ? '# Mine\n' : '\n\n';
    project.write(path, added + project.read(path));
    await edit(() => draft);
    expect(project.read(path).startsWith(added)).toBe(true);
    expect((await folder.read(FILE)).draft.tools.map(({ name }) => name)).toEqual(['find', 'cancel']);
  });

  test.each([0, 1])('is not what a new schema under the name of removed tool %i is', async (index) => {
    const { project, folder, edit } = await serve(FILES);
    const { draft } = await folder.read(FILE);
    const schema = '{"type":"object","title":"Mine"}';
    const tools = draft.tools.with(index, { ...draft.tools[index], schema });
    // The first tool comes back along with an attachment, and the second on its own.
    await edit(() => ({
      tools: draft.tools.toSpliced(index, 1),
      ...(index === 0 && { messages: [{ ...draft.messages[0], files: [] }] }),
    }));
    folder.receive(FILES['docs/one.pdf']);
    expect(await edit(() => ({ ...draft, tools }))).toMatchObject({ status: 'saved' });
    expect(JSON.parse((await folder.read(FILE)).draft.tools[index].schema)).toEqual(JSON.parse(schema));
    expect(project.read('find.json')).toBe(FILES['find.json']);
  });

  test('can still fetch an attachment that the file no longer names', async () => {
    const { project, folder } = await serve(FILES);
    await folder.read(FILE);
    project.write(FILE, yaml());
    await folder.read(FILE);
    expect(sha256(await folder.attachment(sha256(FILES['two.pdf'])))).toBe(sha256(FILES['two.pdf']));
  });
});

test('a draft file is renamed within its folder, and never over another', async () => {
  const { project, folder } = await serve({ [`sub/${FILE}`]: yaml(), 'sub/b.formwork.yaml': yaml(), 'c.csv': TABLE });
  for (const name of ['b', '../a', 'x/a.formwork.yaml', '.hidden', ''])
    await expect(folder.rename(`sub/${FILE}`, name)).rejects.toMatchObject({ status: 400 });
  await expect(folder.rename('c.csv', 'c')).rejects.toMatchObject({ status: 404 });
  expect(await folder.rename(`sub/${FILE}`, 'new.formwork.yaml')).toBe('sub/new.formwork.yaml');
  expect(project.list()).toEqual(['c.csv', 'sub', 'sub/b.formwork.yaml', 'sub/new.formwork.yaml']);
});

test('only a draft file is deleted, and only as it was last seen', async () => {
  const { project, folder } = await serve({ [FILE]: yaml('cases: c.csv\n'), 'c.csv': TABLE });
  const { revision } = await folder.read(FILE);
  await expect(folder.delete('c.csv', revision)).rejects.toMatchObject({ status: 404 });
  await expect(folder.delete(FILE, 'earlier')).rejects.toMatchObject({ status: 400 });
  await folder.delete(FILE, revision);
  expect(project.list()).toEqual(['c.csv']);
});
