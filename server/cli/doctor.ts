import { parseArgs } from 'node:util';
import { DEFAULT_LOCATION, DEFAULT_MODEL } from '../../core/api/models.ts';
import { dollars } from '../../core/reply/cost.ts';
import type { Diagnosis } from '../../core/reply/diagnosis.ts';
import { checkSetup, DOCTOR_NOTICE, type SetupTarget } from '../../core/setup/doctor.ts';
import { type EncodingProbe, encodingProbes, highestCost, judgeEncoding } from '../../core/setup/encoding-probes.ts';
import { describeCommand, type Policy, policyFile, SET_COMMAND } from '../../core/setup/policy.ts';
import { judgeProbe, ruleProbes } from '../../core/setup/rule-probes.ts';
import { readCallSettings } from '../settings.ts';
import { createUpstreams, type Upstreams } from '../upstreams/upstreams.ts';
import { UsageError } from '../usage-error.ts';
import { callUpstream } from './call.ts';
import { checkWhere, printable, readInput, WHERE_OPTIONS } from './input.ts';

const OPTIONS = {
  ...WHERE_OPTIONS,
  project: { type: 'string' },
  policy: { type: 'string' },
  rules: { type: 'boolean' },
  yes: { type: 'boolean' },
} as const;
const MARKS = { passed: 'ok  ', failed: 'FAIL', inconclusive: '?   ', 'not reached': '--  ' };

function policyAdvice(policy: Policy, described: string | undefined): string[] {
  const file = policyFile(policy, described);
  if ('error' in file) throw new UsageError(`--policy: ${file.error}`);
  const lead =
    described === undefined
      ? [
          'Setting a policy replaces it, so start from the current one and let the doctor merge it:',
          `  ${describeCommand(policy)} > current.yaml`,
          '  formwork doctor --policy current.yaml',
          'Only if it allows nothing yet is this the whole policy.yaml:',
        ]
      : [file.warning ?? 'Merged with the current policy.', 'Save this as policy.yaml:'];
  return [
    ...lead,
    ...file.yaml
      .trimEnd()
      .split('\n')
      .map((line) => `  ${line}`),
    'Then:',
    `  ${SET_COMMAND}`,
  ];
}

function advice(
  { title, detail, apiMessage, remedy, commands = [], link, policy }: Diagnosis,
  described: string | undefined,
): string[] {
  const lines = [
    `${title}.`,
    detail,
    apiMessage && `The API said: ${apiMessage}`,
    remedy,
    ...commands.map((command) => `  ${command}`),
    link && `  ${link.url}`,
  ];
  return [...lines.filter((line) => line !== undefined), ...(policy ? policyAdvice(policy, described) : [])];
}

async function printSetupCheck(
  site: SetupTarget,
  upstreams: Upstreams,
  described: string | undefined,
): Promise<number> {
  if (site.project)
    console.log(`${DOCTOR_NOTICE}\nChecking ${site.model} in ${site.location}, in the project ${site.project}.\n`);
  const steps = await checkSetup(site, (request) => callUpstream(upstreams.get('vertex'), request, site));
  for (const { name, state, diagnosis } of steps) {
    console.log(`${MARKS[state]} ${name}${state === 'inconclusive' ? ' could not be checked' : ''}`);
    for (const line of diagnosis ? advice(diagnosis, described) : []) console.log(`     ${printable(line)}`);
  }
  return !site.project ? 2 : steps.every(({ state }) => state === 'passed') ? 0 : 1;
}

/** Whether the model got every one right. */
async function tryEncodings(probes: EncodingProbe[], upstreams: Upstreams): Promise<boolean> {
  console.log('\nFit’s encodings. “right” means that the answer restores, is valid and has the expected values.');
  let right = 0;
  for (const probe of probes) {
    const { verdict, note } = judgeEncoding(probe, await callUpstream(upstreams.get('vertex'), probe.request, probe));
    if (verdict === 'right') right++;
    console.log(printable(`${verdict.padEnd(12)} ${probe.name} (${probe.model})${note ? `: ${note}` : ''}`));
  }
  console.log(`\nThe answer was right for ${right} of ${probes.length} encodings, each tried once on a small schema.`);
  return right === probes.length;
}

async function checkRules(site: SetupTarget, upstreams: Upstreams, isConfirmed: boolean): Promise<number> {
  const probes = ruleProbes(site);
  const encodings = encodingProbes(site);
  const cost = highestCost(site, encodings.length);
  console.log(
    `This makes ${probes.length + encodings.length} calls, and those that are accepted are billed: ${probes.length} for the rules’ examples, at a few tokens each, and ${encodings.length} for Fit’s encodings, ${cost ? `at most about ${dollars(cost)} together` : 'at up to a few thousand tokens each'}.`,
  );
  if (!site.project) throw new UsageError('No project is set. Give one in FORMWORK_PROJECT or with --project.');
  if (!isConfirmed) throw new UsageError('Add --yes to make them.');
  const totals = { agrees: 0, disagrees: 0, inconclusive: 0 };
  for (const probe of probes) {
    const { verdict, note } = judgeProbe(probe, await callUpstream(upstreams.get('vertex'), probe.request, probe));
    totals[verdict]++;
    console.log(
      printable(`${verdict.padEnd(12)} ${probe.rule} (${probe.model})${verdict === 'agrees' ? '' : `: ${note}`}`),
    );
  }
  console.log(
    `\nThe API agrees on ${totals.agrees} rules and disagrees on ${totals.disagrees}; ${totals.inconclusive} could not be tried.`,
  );
  const followsEncodings = await tryEncodings(encodings, upstreams);
  return totals.agrees === probes.length && followsEncodings ? 0 : 1;
}

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: OPTIONS });
  checkWhere(values);
  const settings = readCallSettings(values.project);
  const site = {
    project: settings.vertex?.project,
    model: values.model ?? DEFAULT_MODEL,
    location: values.location ?? DEFAULT_LOCATION,
  };
  const upstreams = createUpstreams(settings);
  if (values.rules) return checkRules(site, upstreams, values.yes === true);
  return printSetupCheck(site, upstreams, values.policy === undefined ? undefined : await readInput(values.policy));
}
