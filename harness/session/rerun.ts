import { flagOf } from '../clusters/start-cluster.ts';
import { titleOf } from '../contract/contract.ts';
import type { PlannedTrial } from './plan.ts';
import type { RunOptions } from './run-trials.ts';

const CARRIED = [
  'controller',
  'binary',
  'image',
  'gatewayAddress',
  'crds',
  'defect',
  'kubeconfig',
  'kubernetesVersion',
  'apiserverImage',
  'etcdImage',
  'kindImage',
  'kindName',
] as const;

export const quote = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** The command that repeats one run. */
export function rerunCommand(
  { entry, contract, platform, controllers }: PlannedTrial,
  options: RunOptions,
  seed: number,
): string {
  const given: Record<string, unknown> = { ...options };
  const words = [
    ['scalesafe', 'run', titleOf({ name: entry.selector, case: contract.case })],
    ...CARRIED.filter((flag) => given[flag] && given[flag] !== 'reference').map((flag) => [
      flagOf(flag),
      `${given[flag]}`,
    ]),
    controllers[0].name.startsWith('reference') ? ['--platform', platform.name] : [],
    options.cluster && options.cluster !== 'embedded' ? ['--cluster', options.cluster] : [],
    ...Object.entries(options.set ?? {}).map(([name, value]) => ['--set', `${name}=${value}`]),
    options.realTime ? ['--real-time'] : [],
    ['--seed', `${seed}`],
  ];
  return words.flat().map(quote).join(' ');
}
