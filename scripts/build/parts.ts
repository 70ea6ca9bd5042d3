import { execSync } from 'node:child_process';
import { chmod, rm } from 'node:fs/promises';
import { dependencies } from '../../package.json';
import { precompress } from './precompress.ts';

export async function buildWeb(): Promise<void> {
  const { build } = await import('vite');
  await build({ configFile: 'vite.config.ts', logLevel: 'warn' });
  await build({ configFile: 'scripts/build/viewer.config.ts', logLevel: 'warn' });
  await precompress('dist/web');
}

export async function buildNode(): Promise<void> {
  const { build } = await import('vite');
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    ssr: { external: Object.keys(dependencies), noExternal: true },
    build: {
      ssr: true,
      target: 'node20.19',
      outDir: 'dist/node',
      rolldownOptions: {
        input: {
          cli: 'server/cli/main.ts',
          index: 'core/index.ts',
          'pdf-worker': 'server/cli/pdf-worker.ts',
          'server-worker': 'server/load/worker.ts',
        },
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  });
  await chmod('dist/node/cli.js', 0o755);
}

export async function buildTypes(): Promise<void> {
  await rm('dist/types', { recursive: true, force: true });
  execSync('npx tsc --project scripts/build/tsconfig.types.json', { stdio: 'inherit' });
}
