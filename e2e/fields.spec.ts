import { object, string } from '../core/rules/testing.ts';
import { load, numbered } from './support/cases.ts';
import { expect, type Playground, test } from './support/playground.ts';

async function show(app: Playground, schema: object) {
  await app.setSchema(schema);
  await app.tab('Fields');
}

async function commit(app: Playground, label: string, text: string) {
  await app.field(label).fill(text);
  await app.page.keyboard.press('Enter');
}

async function schemaOf(app: Playground) {
  await app.tab(/^JSON$/);
  return JSON.parse(await app.schema());
}

test('edits reach the text, and what the table cannot show stays', async ({ simulated, page }) => {
  const custom = { anyOf: [string, { type: 'integer' }], 'x-note': 1 };
  await show(simulated, object({ a: string, custom, c: string }));
  await commit(simulated, 'Name of a', 'size');
  await simulated.field('Type of size').selectOption('Choice');
  await commit(simulated, 'Values of size', 'S, "M, L"');
  await commit(simulated, 'Description of size', 'How "big"');
  await simulated.field('size is required').uncheck();
  await simulated.field('Type of c').selectOption('List: Group');
  await simulated.button('Add a field to c').click();
  await simulated.field('new_field is nullable').check();
  await simulated.button('Move size down').click();
  await expect(simulated.button('Move size down')).toBeFocused();
  await page.keyboard.press('Enter');
  await commit(simulated, 'Name of c', 'custom');
  await expect(page.getByText('There is a field called')).toBeVisible();

  const schema = await schemaOf(simulated);
  expect(schema.required).toEqual(['custom', 'c']);
  expect(Object.entries(schema.properties)).toEqual([
    ['custom', custom],
    ['c', { type: 'array', items: object({ new_field: { type: ['string', 'null'] } }) }],
    ['size', { ...string, enum: ['S', 'M, L'], description: 'How "big"' }],
  ]);
});

test('both views share one undo, a step for each edit', async ({ simulated, page }) => {
  await show(simulated, object({ a: string, b: string }));
  await commit(simulated, 'Name of a', 'z');
  await simulated.button('Remove b').click();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(simulated.field('Name of b')).toBeVisible();
  expect(await schemaOf(simulated)).toEqual(object({ z: string, b: string }));
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await schemaOf(simulated)).toEqual(object({ a: string, b: string }));

  await simulated.tab('Fields');
  await page.locator('[data-fields]').getByRole('button', { name: 'Undo' }).click();
  await expect(simulated.field('Name of email')).toBeVisible();
  await simulated.button('Redo').click();
  await expect(simulated.field('Name of a')).toBeVisible();
});

test('a finding is shown and fixed on its row, and broken JSON is left alone', async ({ simulated, page }) => {
  await show(simulated, object({ age: { type: 'integer', minimum: 0 } }));
  await expect(simulated.field('Field age')).toContainText('minimum');
  await simulated
    .field('Field age')
    .getByRole('button', { name: /^(Fix|Change)$/ })
    .click();
  expect((await schemaOf(simulated)).properties.age).not.toHaveProperty('minimum');
  await simulated.setSchema('{ "type": ');
  await simulated.tab('Fields');
  await expect(page.getByText('The schema is not valid JSON')).toBeVisible();
});

test('what is still being typed in a field is run, and outlasts a reload', async ({ vertex, google, page }) => {
  await vertex.tab('Fields');
  await vertex.field('Name of email').fill('work_email');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect.poll(() => String(google.calls[0]?.body)).toContain('"work_email"');
  await vertex.field('Description of name').fill('Typed last');
  await page.reload();
  expect(await vertex.schema()).toContain('Typed last');
});

test('passing through other types loses nothing of a group', async ({ simulated, page }) => {
  await simulated.example('Invoice');
  await simulated.tab('Fields');
  await simulated.field('Type of supplier').focus();
  await page.keyboard.press('ArrowUp');
  await expect(simulated.field('Name of company')).toBeHidden();
  await page.keyboard.press('ArrowDown');
  await expect(simulated.field('Name of company')).toBeVisible();
});

test('Ctrl+Z on another screen leaves the schema alone', async ({ simulated, page }) => {
  await simulated.schema();
  await simulated.tab('Fields');
  await simulated.field('Description of name').fill('As signed');
  await page.keyboard.press('Enter');
  await load(simulated, numbered(3));
  await simulated.button('Remove case 3').click();
  await page.keyboard.press('ControlOrMeta+Z');
  await simulated.button('Editor').click();
  await expect(simulated.field('Description of name')).toHaveValue('As signed');
});

test('a schema with allOf at its root shows the fields of every member', async ({ simulated }) => {
  const base = { type: 'object', properties: { id: string } };
  const own = { properties: { note: string }, required: ['id'] };
  await show(simulated, { allOf: [{ $ref: '#/$defs/Base' }, own], $defs: { Base: base } });
  await expect(simulated.field('id is required')).toBeChecked();
  await commit(simulated, 'Name of id', 'key');
  await simulated.button('Add a field').click();

  const { allOf, $defs } = await schemaOf(simulated);
  expect($defs.Base.properties).toEqual({ key: string });
  expect(allOf[1]).toEqual({ properties: { note: string, new_field: string }, required: ['key', 'new_field'] });
});

test('a new field takes the focus and comes into view, also in a long list', async ({ simulated, page }) => {
  const many = Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`f${at}`, string]));
  await show(simulated, object({ group: object(many), ...many }));
  for (const [button, name] of [
    ['Add a field to group', 'inner'],
    ['Add a field', 'last'],
    ['Add a field', 'after_last'],
  ] as const) {
    await simulated.button(button).click();
    await expect(simulated.field('Name of new_field')).toBeFocused();
    await expect(simulated.field('Description of new_field')).toBeInViewport();
    await page.keyboard.type(`${name}\n`);
  }
  const { properties } = await schemaOf(simulated);
  expect(Object.keys(properties).slice(-2)).toEqual(['last', 'after_last']);
  expect(Object.keys(properties.group.properties).at(-1)).toBe('inner');
});

test('an integer choice stays one, and an error goes with the next edit', async ({ simulated, page }) => {
  await show(simulated, object({ level: { type: 'integer', enum: [1, 2] }, note: string }));
  const error = page.getByText(/is not an integer|There is a field called/);
  await commit(simulated, 'Values of level', '1, 2.5');
  await expect(error).toBeVisible();
  await commit(simulated, 'Values of level', '1, 2, 3');
  await expect(error).toBeHidden();
  await commit(simulated, 'Name of note', 'level');
  await expect(error).toBeVisible();
  await simulated.field('level is nullable').check();
  await expect(error).toBeHidden();
  await simulated.field('level is nullable').uncheck();
  await commit(simulated, 'Name of note', 'level');
  expect((await schemaOf(simulated)).properties.level).toEqual({ type: 'integer', enum: [1, 2, 3] });
  await expect(error).toBeHidden();
});
