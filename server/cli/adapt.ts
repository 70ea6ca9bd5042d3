import { parseArgs } from 'node:util';
import { adaptSchema } from '../../core/adapt/adapter.ts';
import { AdaptError, DEEPEST_UNROLLING } from '../../core/adapt/changes.ts';
import { pretty } from '../../core/json/stringify.ts';
import { readText } from '../../core/rules/read-text.ts';
import { UsageError } from '../usage-error.ts';
import { checkWhere, printable, readInput, WHERE_OPTIONS } from './input.ts';

const OPTIONS = { ...WHERE_OPTIONS, tool: { type: 'boolean' }, depth: { type: 'string' } } as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  checkWhere(values);
  const [file] = positionals;
  if (file === undefined || positionals.length > 1) throw new UsageError('adapt takes one file.');
  const depth = values.depth === undefined ? undefined : Number(values.depth);
  if (depth !== undefined && !(Number.isInteger(depth) && depth >= 1 && depth <= DEEPEST_UNROLLING))
    throw new UsageError(`--depth must be a whole number from 1 to ${DEEPEST_UNROLLING}.`);
  const { root, problems } = readText(await readInput(file), 'schema');
  if (!root) throw new UsageError(printable(`${file}: ${problems[0]?.report.message}`));
  try {
    const adapter = adaptSchema(root.value, { model: values.model, use: values.tool ? 'tool' : 'output', depth });
    console.log(pretty(adapter.schema));
    const changes = adapter.changes.map(({ pointer, cost, message }) => `${pointer || '/'}: ${message} [${cost}]`);
    const risks = adapter.risks().map(({ severity, message }) => `${severity}: ${message}`);
    console.error(
      [...(changes.length > 0 ? changes : ['The schema already fits.']), ...risks].map(printable).join('\n'),
    );
    return 0;
  } catch (error) {
    throw error instanceof AdaptError
      ? new UsageError(printable(`${file}: ${error.pointer || '/'}: ${error.message}`))
      : error;
  }
}
