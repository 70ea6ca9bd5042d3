import type { Declaration } from './declarations.ts';
import type { Role, SandboxResult } from './in-sandbox.ts';
import { openSandbox, type SANDBOX_LIMITS } from './sandbox.ts';
import { compile, toUnits } from './units.ts';

export async function startSandbox(
  runnable: Declaration[],
  limits: typeof SANDBOX_LIMITS,
): Promise<(declaration: Declaration, role: Role) => SandboxResult> {
  const units = toUnits(runnable);
  const evaluate = await openSandbox(limits);
  evaluate(`globalThis.units = JSON.parse(${JSON.stringify(JSON.stringify(units))}), ''`);
  for (const [index, unit] of units.entries()) {
    try {
      evaluate(compile(unit, index), `unit${index}`);
    } catch (error) {
      // Code that does not compile, such as an `await`, matters only to a schema that turns out to need it.
      const { message, loc } = error as Error & { loc?: { line: number } };
      const reason =
        /\bawait\b/.test(unit.code) && !loc
          ? `${unit.name.replace('$schema', 'it')} is awaited`
          : message.replace(/ \(\d+:\d+\)$/, '');
      const failure = { message: reason, stack: `unit${index}:${loc?.line ?? 1}` };
      evaluate(`compiled[${index}] = () => { throw ${JSON.stringify(failure)} }, ''`);
    }
  }
  return (declaration, role) => JSON.parse(evaluate(`convert(${runnable.indexOf(declaration)}, '${role}')`));
}
