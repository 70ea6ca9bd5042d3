import { spawnSync } from 'node:child_process';
import { findBrowser } from './browser.ts';

const isRoot = process.getuid?.() === 0;
const sudo = isRoot ? '' : 'sudo ';
/** Only CI may use sudo, so that a developer is never asked for a password. */
const INSTALLERS =
  isRoot || process.env.CI
    ? [
        'npx playwright install --with-deps --no-shell chromium',
        `${sudo}apt-get update && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y chromium`,
      ]
    : ['npx playwright install --no-shell chromium'];

for (const installer of INSTALLERS) {
  if (findBrowser()) break;
  console.error(`The browser tests need Chrome or Chromium. Trying: ${installer}`);
  spawnSync(installer, { shell: true, stdio: 'inherit' });
}

if (!findBrowser()) {
  console.error('No browser could be installed. Install Chrome or Chromium, or name one in CHROME_PATH.');
  process.exitCode = 1;
}
