import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';

/** Beside the port of `npm start`, so that both can run. */
const API_PORT = process.env.PORT || '5758';
/** Other paths with a dot are left to Vite, as they may be source files. The snapshot viewer is the last one built. */
const API_ROUTES = '^/(api/[^.?]*|pdfjs/[^?]*|s/[^.?]*|view|viewer/[^.?]*\\.(js|css))(\\?|$)';

const tsx = fileURLToPath(import.meta.resolve('tsx/cli'));
const serve = ['server/cli/main.ts', ...process.argv.slice(2), '--port', API_PORT];
// The server's own URL is not shown, as it holds the last built page and not the live one.
const api = spawn(process.execPath, [tsx, 'watch', '--clear-screen=false', ...serve], {
  stdio: ['ignore', 'ignore', 'inherit'],
});
process.on('exit', () => api.kill());

const page = await createServer({
  configFile: 'vite.config.ts',
  clearScreen: false,
  // The Host header stays the page's own, so that it agrees with Origin.
  server: { proxy: { [API_ROUTES]: { target: `http://127.0.0.1:${API_PORT}`, changeOrigin: false } } },
});
await page.listen();
page.printUrls();
