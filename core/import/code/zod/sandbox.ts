import variant from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant } from 'quickjs-emscripten-core';
import { transform } from 'sucrase';
import sandboxCode from './in-sandbox.ts?raw';

export const SANDBOX_LIMITS = { milliseconds: 5000, megabytes: 128 };
const PAGES_PER_MEGABYTE = 16;

const ZOD_FILES = import.meta.glob<string>(
  ['../../../../node_modules/zod/v4/{core,classic}/*.js', '../../../../node_modules/zod/v4/locales/en.js'],
  { query: '?raw', import: 'default', eager: true, exhaustive: true },
);
const MODULES = new Map(Object.entries(ZOD_FILES).map(([path, text]) => [path.replace(/.*\/v4\//, '/'), text]));
// Translated error messages are most of Zod's size and have no bearing on a schema.
MODULES.set('/locales/index.js', 'export { default as en } from "./en.js"');

/** Lines stay where they were. */
export const stripTypes = (code: string): string =>
  transform(code, { transforms: ['typescript'], disableESTransforms: true }).code;

/** Runs a script and gives its value as text, or throws what it threw. */
export type Sandbox = (script: string, fileName?: string) => string;

/**
 * A new JavaScript engine that holds Zod and in-sandbox.ts. It is handed no function of the host, so it has no network,
 * files or timers, and it is collected whole once dropped.
 */
export async function openSandbox({ milliseconds, megabytes } = SANDBOX_LIMITS): Promise<Sandbox> {
  // The engine's own memory limit miscounts under WebAssembly, so the memory itself is capped.
  const wasmMemory = new WebAssembly.Memory({
    initial: 16 * PAGES_PER_MEGABYTE,
    maximum: megabytes * PAGES_PER_MEGABYTE,
  });
  const runtime = (await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }))).newRuntime();
  runtime.setMaxStackSize(200_000);
  runtime.setModuleLoader(
    (path) => MODULES.get(path) ?? { error: new Error(`${path} is not available here`) },
    (from, path) => (path === 'zod' ? '/classic/index.js' : new URL(path, `file://${from}`).pathname),
  );
  const context = runtime.newContext();
  context.unwrapResult(context.evalCode(stripTypes(sandboxCode), '/in-sandbox.js', { type: 'module' }));

  const deadline = Date.now() + milliseconds;
  runtime.setInterruptHandler(() => Date.now() > deadline);
  return (script, fileName = 'host') => {
    const result = Date.now() > deadline ? undefined : context.evalCode(script, fileName, { type: 'global' });
    if (result && !result.error) return result.value.consume(context.getString);
    if (!result || Date.now() > deadline)
      throw new Error(`it ran past the time limit of ${milliseconds / 1000} seconds`);
    throw Object.assign(new Error('out of memory'), result.error?.consume(context.dump));
  };
}
