import { existsSync } from 'node:fs';
import { BUNDLED } from '../../contract/bundled-contracts.ts';
import { titleOf } from '../../contract/contract.ts';
import { flagOf } from '../../world/clusters/start-cluster.ts';
import { REFERENCE } from '../../world/controllers/reference.ts';
import type { PlannedTrial } from './plan.ts';
import type { RunOptions } from './run-options.ts';
import type { Subject } from './subjects.ts';

const REPEATED_FLAGS = [
  'controller',
  'binary',
  'image',
  'gatewayAddress',
  'crds',
  'plugin',
  'defect',
  'alongside',
  'alongsideBinary',
  'alongsideCrds',
  'replicas',
  'kubeconfig',
  'kubernetesVersion',
  'apiserverImage',
  'etcdImage',
  'kindImage',
  'kindConfig',
  'kindName',
] as const;

export const quote = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** The command that repeats one run. */
export function rerunCommand(
  { entry, contract, platform, controllers }: PlannedTrial,
  options: RunOptions & { fleet?: string },
  seed: number,
): string {
  const name = entry.isBundled && existsSync(entry.selector) ? BUNDLED + entry.selector : entry.selector;
  const subject = { platform, controller: controllers[0] };
  // The cases that a fleet gives an incident are in no file, so only `repro` can run them again.
  if (options.fleet) return commandFor([name, '--fleet', options.fleet], subject, options, seed, 'repro');
  const selectors = [titleOf({ name, case: contract.case }), ...entry.invariantSelectors];
  return commandFor(selectors, subject, options, seed);
}

export function commandFor(
  selectors: readonly string[],
  { controller, platform }: Subject,
  options: RunOptions,
  seed: number,
  command = 'run',
): string {
  const given: Record<string, unknown> = { ...options, ...(options.controller === REFERENCE && { controller: '' }) };
  const words = [
    ['scalesafe', command, ...selectors],
    ...REPEATED_FLAGS.filter((flag) => given[flag]).map((flag) => [flagOf(flag), `${given[flag]}`]),
    controller.isReference ? ['--platform', platform.name] : [],
    options.cluster && options.cluster !== 'embedded' ? ['--cluster', options.cluster] : [],
    ...Object.entries(options.set ?? {}).map(([name, value]) => ['--set', `${name}=${value}`]),
    options.realTime ? ['--real-time'] : [],
    options.clock && options.clock !== 'auto' ? ['--clock', options.clock] : [],
    ['--seed', `${seed}`],
  ];
  return words.flat().map(quote).join(' ');
}
