import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { adaptSchema } from '../core/adapt/adapter.ts';
import { prepareRequest } from '../core/draft/prepare.ts';
import { exportDraft } from '../core/export/export.ts';
import { draftWith, ORDER, ORDER_ANSWER, runFiles, TREE, TREE_ANSWER } from '../core/export/testing.ts';
import { startGoogle } from './support/google.ts';
import { answerWith } from './support/replies.ts';

/** Installs and runs each TypeScript export by its own printed lines. It needs the npm registry, so it is no part of `npm test`. */

const PLAIN = { draft: draftWith(ORDER), written: ORDER_ANSWER, answer: ORDER_ANSWER };
const ADAPTED = {
  draft: draftWith(TREE, { adapt: true }, { stream: false }),
  written: adaptSchema(TREE).encode(TREE_ANSWER),
  answer: TREE_ANSWER,
};

async function install(line, folder) {
  // In an empty folder, npm would install into a project further up if there were one.
  assert.equal(execSync('npm prefix', { cwd: folder, encoding: 'utf8' }).trim(), realpathSync(folder));
  execSync(line, { cwd: folder });
}

async function tryExport(choice, { draft, written, answer }) {
  const { files, setup } = exportDraft(draft, choice);
  const google = await startGoogle();
  google.onCall = answerWith(JSON.stringify(written));
  try {
    const ran = await runFiles(files, google, setup.at(-1).split(' '), (folder) => install(setup[0], folder));
    assert(!ran.failed, `${setup[0]}\n${ran.stderr}`);
    assert.deepEqual(JSON.parse(ran.stdout), answer);
    const received = google.calls.map(({ body }) => JSON.parse(String(body)));
    assert.deepEqual(received, [JSON.parse(prepareRequest(draft, choice.api).request)]);
    console.log(`Runs after: ${setup[0]}`);
  } finally {
    await google.close();
  }
}

for (const variant of ['typescript', 'zod']) {
  await tryExport({ variant, api: 'vertex' }, PLAIN);
  await tryExport({ variant, api: 'claude' }, ADAPTED);
}
