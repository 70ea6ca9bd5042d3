import { spawnSync } from 'node:child_process';
import { findBrowser } from './browser.ts';

const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
const INSTALLERS = [
  'npx playwright install --with-deps --no-shell chromium',
  `${sudo}apt-get update && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y chromium`,
];

for (const installer of INSTALLERS) {
  if (findBrowser()) break;
  console.error(`The browser tests need Chrome or Chromium. Trying: ${installer}`);
  spawnSync(installer, { shell: true, stdio: 'inherit' });
}

if (!findBrowser()) {
  console.error('No browser could be installed. Install Chrome or Chromium, or name one in CHROME_PATH.');
  process.exitCode = 1;
}
