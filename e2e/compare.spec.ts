import { file, holdAfter, load, numbered, progress } from './support/cases.ts';
import type { Google } from './support/google.ts';
import { expect, Playground, test } from './support/playground.ts';
import { answerWith, CONTACT } from './support/replies.ts';
import { seedReleasedStorage } from './support/storage.ts';

const IDS = Array.from({ length: 40 }, (_, index) => index + 1);
const table = (ids: number[]) => `id,expected.name\n${ids.map((id) => `${id},Person ${id}`).join('\n')}`;

/** Told to be careful, the stand-in gets five of its six mistakes right, and makes a new one. */
function plantMistakes(google: Google) {
  google.onCall = (call, response) => {
    const request = String(call.body);
    const id = Number(request.match(/Case (\d+)/)?.[1]);
    const wrong = request.includes('Be careful') ? [20, 33] : [3, 7, 11, 19, 20, 40];
    const name = wrong.includes(id) ? `Nobody ${id}` : `Person ${id}`;
    answerWith(JSON.stringify({ ...JSON.parse(CONTACT), name }))(call, response);
  };
}

async function runFirst(app: Playground, google: Google) {
  plantMistakes(google);
  await load(app, table(IDS));
  await app.button('Run 40 cases').click();
  await expect(progress(app)).toHaveText('All 40 done');
}

const listed = (app: Playground, region: string) => app.region(region).getByRole('heading');

test('a change shows exactly its planted fixes and regressions', async ({ vertex: app, google }) => {
  await runFirst(app, google);
  await expect(app.region('Did it help?')).toBeHidden();
  await app.button('Editor').click();
  await app.field('System').fill('Be careful.');
  await expect(app.button('Rerun all cases')).toHaveAccessibleDescription(/^40 calls, about \$0\.\d+/);
  await app.button('Rerun all cases').click();
  await expect(app.region('Did it help?')).toContainText(
    '5 fixed, 1 broken since “Batch 1”. Not statistically significant (p = 0.22).',
  );
  await expect(app.field('Batch').getByRole('option')).toHaveText(['Batch 2: changed prompt', 'Batch 1']);

  await app.button('See what changed').click();
  await expect(listed(app, 'Broken cases')).toHaveText([/^Case 33/]);
  await expect(app.region('Broken cases')).toContainText('namePerson 33Nobody 33');
  await expect(app.region('What changed in the request').getByRole('figure')).toHaveText([/^Prompt.*\+Be careful\./]);
  await app.tab('Fixed 5');
  await expect(listed(app, 'Fixed cases')).toHaveText([3, 7, 11, 19, 40].map((id) => `Case ${id} ${id}`));
  await app.tab('Still wrong 1');
  await expect(listed(app, 'Still wrong cases')).toHaveText([/^Case 20/]);

  // With the label of the regression corrected, it is the earlier answer that was wrong.
  await app.tab('Table');
  const corrected = table(IDS).replace('Person 33', 'Nobody 33');
  await app.field('Table or attachments').setInputFiles(file('cases.csv', 'text/csv', corrected));
  await app.tab('Compare');
  await expect(app.region('Comparison')).toContainText('6 fixed, 0 broken');
  await expect(app.region('Comparison')).toContainText('Better, statistically significant (p = 0.031).');
  expect(google.calls).toHaveLength(80);
});

test('cases are matched by input, and a batch is named, restored, deleted and found by a new tab', async ({
  vertex: app,
  vertexApp,
  google,
  page,
  context,
}) => {
  await runFirst(app, google);
  await app.button('Rename this batch').click();
  await app.field('Name of the batch').fill('Baseline');
  await page.keyboard.press('Enter');
  await app.button('Editor').click();
  await app.field('System').fill('Be careful.');
  await app.button('Cases').click();
  await app.tab('Table');
  await app.field('Table or attachments').setInputFiles(file('cases.csv', 'text/csv', table([41, 33, 7, 3, 1])));
  await app.button('Run 5 cases').click();
  await expect(app.region('Did it help?')).toContainText('2 fixed, 1 broken since “Baseline”');
  await expect(app.region('Did it help?')).toContainText('Not compared: 1 added, 36 removed.');

  const other = await new Playground(await context.newPage()).open(`${vertexApp.url}/cases`);
  await expect(other.region('Did it help?')).toContainText('2 fixed, 1 broken');
  await other.page.close();

  await app.button('Delete this batch').click();
  await expect(progress(app)).toHaveText('All 40 done');
  await app.button('Undo').click();
  await expect(app.region('Did it help?')).toContainText('2 fixed, 1 broken');

  await app.button('History').click();
  await app.field('Search the history').fill('baseline');
  await app.dialog.getByRole('button', { name: 'Restore the draft of Baseline as a copy' }).click();
  await expect(page.getByRole('banner')).toContainText('(as of Baseline)');
  await expect(app.button('Run 40 cases')).toBeVisible();
  await expect(progress(app)).toHaveText('All 40 done');
  await expect(page.getByText('from another draft')).toBeHidden();
  await app.button('Editor').click();
  await expect(app.field('System')).toHaveValue('');
  await app.button('Rerun all cases').click();
  await expect(app.region('Did it help?')).toContainText('0 fixed, 0 broken since “Baseline”');
});

test('History shows a batch of the open draft under the labels made since', async ({ vertex: app, google, page }) => {
  plantMistakes(google);
  await load(app, 'id\n1\n2\n3');
  await app.button('Run 3 cases').click();
  await expect(progress(app)).toHaveText('All 3 done');
  const caseHeader = await app.region('Results of the cases').getByText('Case', { exact: true }).boundingBox();
  expect(caseHeader?.width).toBeLessThan(120);
  await app.tab('Table');
  await app.field('Table or attachments').setInputFiles(file('cases.csv', 'text/csv', table([1, 2, 3])));
  await app.button('History').click();
  await app.dialog.getByTitle('Show this batch').click();
  await expect(page.getByRole('main')).toContainText('2 of 3 cases correct');
});

test('near misses are named, and accepted in Compare', async ({ vertex: app, google }) => {
  await runFirst(app, google);
  google.onCall = (call, response) => {
    const id = Number(String(call.body).match(/Case (\d+)/)?.[1]);
    const name = id <= 2 ? `PERSON ${id}` : id === 4 ? 'Nobody' : `Person ${id}`;
    answerWith(JSON.stringify({ ...JSON.parse(CONTACT), name }))(call, response);
  };
  await app.button('Run 40 cases').click();
  await expect(app.region('Did it help?')).toContainText('2 of the 3 broken differ only in case or punctuation.');
  await app.tab('Compare');
  await expect(app.region('Comparison')).toContainText(/6 fixed, 3 broken.*2 of the 3 broken differ only/);
  await expect(app.region('Broken cases')).toContainText('Near miss: name should be Person 1 (only case');
  await app.button(/Accept any case or punctuation in name 2 cases/).click();
  await expect(app.region('Comparison')).toContainText('6 fixed, 1 broken');
});

test('passing a check is never called correct', async ({ vertex: app, google, page }) => {
  plantMistakes(google);
  await load(app, 'id\n1\n2\n3\n4');
  await app.button('Add a check').click();
  await app.field('Check type').selectOption('Not empty');
  await app.button('Add this check').click();
  await page.keyboard.press('Escape');
  await app.button('Run 4 cases').click();
  const figures = page.getByRole('region', { name: /^Figures of/ });
  await expect(figures).toContainText(/4 of 4 pass the checks.*correctness is unknown/);
  await app.tab('Table');
  await app.field('Table or attachments').setInputFiles(file('cases.csv', 'text/csv', `${table([1, 3])}\n2,\n4,`));
  await app.button('Run 4 cases').click();
  await expect(app.region('Did it help?')).toContainText('Judged by the checks alone: 2 cases');
  await expect(figures).toContainText(/1 of 2 cases correct.*Excludes 2 cases judged by the checks alone: 2 passed/);
  await app.tab('Compare');
  await app.tab('Still passing 3');
  await expect(app.field('Case 3')).toContainText('Passes the checks');
  await expect(app.field('Case 1')).toContainText('Correct');
});

test('labels added to a part-done batch do not start another', async ({ vertex: app, google, page }) => {
  holdAfter(google, 3);
  await load(app, numbered(12));
  await app.button('Run 12 cases').click();
  await expect(progress(app)).toHaveText('3 of 12 done');
  page.on('dialog', (question) => question.accept());
  await page.reload();
  google.onCall = answerWith(CONTACT);
  await app.tab('Table');
  const labelled = numbered(12).replace('id', 'id,expected.name').replace(/\d+/g, '$&,Kim');
  await app.field('Table or attachments').setInputFiles(file('cases.csv', 'text/csv', labelled));
  await expect(page.getByText('Loaded 12 cases')).toBeVisible();
  await app.button('Run 12 cases').click();
  await expect(page.getByText('These cases were partly run')).toBeVisible();
  await expect(progress(app)).toHaveText('All 12 done');
  await expect(app.field('Batch').getByRole('option')).toHaveCount(1);
});

test('a batch of the first release belongs to its draft, and is compared with real answers only when chosen', async ({
  page,
  vertexApp,
  google,
}) => {
  google.onCall = answerWith('not JSON');
  await seedReleasedStorage(page, vertexApp.url);
  await page.evaluate(() => sessionStorage.clear());
  const app = await new Playground(page).open(`${vertexApp.url}/cases`);
  await expect(progress(app)).toHaveText('All 3 done');
  await expect(page.getByText('from another draft')).toBeHidden();
  await app.button('Run 3 cases').click();
  await expect(app.field('Batch').getByRole('option')).toHaveText([/^Batch 2/, /^Batch of .* \(simulated\)$/]);
  await app.tab('Compare');
  await expect(page.getByText('No earlier batch to compare with')).toBeVisible();
  await app.field('Compare with').selectOption({ index: 1 });
  await expect(app.region('Comparison')).toContainText('0 fixed, 3 broken');
  await expect(app.region('Comparison')).toContainText('One side is simulated and the other real');
});
