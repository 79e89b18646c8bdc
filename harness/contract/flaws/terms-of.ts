import { OPERATION_ACTIONS } from '../../../fakes/cloud/operations.ts';
import { LOADS } from '../../../fakes/kubernetes/actors/objects.ts';
import { ROLES } from '../../model/event.ts';
import type { Term } from '../../model/event-fields.ts';
import { PHASES } from '../../model/facts.ts';
import { REQUEST_NAMES } from '../../model/request-names.ts';
import type { Contract } from '../contract.ts';
import { DELETE_POLICIES, poolsOf, SCALING_PROCESSES } from '../given.ts';
import { argumentsOf, resolveStep, STEPS } from '../steps/index.ts';
import { listOf } from '../terms.ts';
import type { Generated, Words } from './words.ts';

const fixed = (noun: string, known: readonly string[]): Words => ({ noun, known, fixed: true });

export const launchedByPlatform = (pool: string): Generated => ({
  stem: `${pool}-new-`,
  rest: /^\d+$/,
  samples: ['1'],
});

/** The names of new machines, whoever makes them. A machine controller adds a hash or two to the name of the pool. */
export const machinesMadeIn = (pool: string): Generated => ({
  stem: `${pool}-`,
  rest: /^(.+-.+|[a-z0-9]{5,})$/,
  samples: ['new-1', 'r1-'],
});

/** Rancher puts the name of its cluster in front of a pool's. */
const setsMadeIn = (pool: string): Generated[] =>
  [`${pool}-`, `demo-${pool}-`].map((stem) => ({ stem, rest: /^(r\d+|[a-z0-9]{5,})$/, samples: ['r1'] }));

/** The names of the objects of these kinds that a contract's `patch` steps may create. */
export const patchedObjects = (contract: Contract, ...kinds: string[]): string[] =>
  argumentsOf(contract, 'patch').flatMap(({ object }) => (object && kinds.includes(object.kind) ? [object.name] : []));

/** Every value of each kind of text, in the model and in these contracts. An empty text stands for "none". */
export function termsOf(contracts: readonly Contract[]): Record<Term, Words> {
  const pools = contracts.flatMap(({ given }) => poolsOf(given));
  const machines = pools.flatMap((pool) => pool.machines);
  const uses = contracts.flatMap(({ steps }) => steps.map(resolveStep)).map(({ step, args }) => step.uses?.(args));
  const patched = (...kinds: string[]) => contracts.flatMap((contract) => patchedObjects(contract, ...kinds));
  const poolNames = [...new Set([...pools.map(({ name }) => name), ...patched('MachineDeployment')])];
  const workloads = contracts.flatMap((contract) => argumentsOf(contract, 'workload'));
  const budgets = contracts.flatMap(({ given }) => Object.keys(given.budgets ?? {}));
  const launched = uses.flatMap((use) => listOf(use?.newMachine));
  const hasMachineController = contracts.some(({ role, alongside }) =>
    [role, alongside].includes('machine-controller'),
  );
  return {
    pool: { noun: 'pool', known: ['', ...poolNames] },
    set: { noun: 'set', known: ['', ...patched('MachineSet')], generated: poolNames.flatMap(setsMadeIn) },
    machine: {
      noun: 'machine',
      known: ['', ...machines.map(({ name }) => name), ...launched, ...patched('Machine', 'Node')],
      generated: poolNames.map(hasMachineController ? machinesMadeIn : launchedByPlatform),
    },
    claim: { noun: 'claim', known: [''], incomplete: true },
    pod: {
      noun: 'pod',
      known: patched('Pod'),
      generated: LOADS.map((load) => ({ stem: `${load}-`, rest: /^\d+$/, samples: ['1'] })),
    },
    fault: { noun: 'fault', known: uses.flatMap((use) => listOf(use?.newFault)) },
    budget: { noun: 'budget', known: [...budgets, ...patched('PodDisruptionBudget')] },
    app: {
      noun: 'app',
      known: ['', ...[...machines, ...workloads].flatMap(({ app }) => listOf(app))],
      incomplete: patched('Pod').length > 0,
    },
    load: fixed('load', LOADS),
    phase: fixed('phase', PHASES),
    party: fixed('party', [...ROLES, 'platform', 'scenario', '']),
    policy: fixed('delete policy', [...DELETE_POLICIES, '']),
    process: fixed('scaling process', SCALING_PROCESSES),
    request: fixed('request name', Object.keys(REQUEST_NAMES)),
    step: fixed(
      'step',
      STEPS.map(({ name }) => name),
    ),
    'fault kind': fixed(
      'kind of fault',
      STEPS.flatMap(({ name, kind }) => (kind === 'fault' && name !== 'clear' ? name : [])),
    ),
    action: fixed('action of an operation', OPERATION_ACTIONS),
    work: fixed('kind of work', ['grow', 'shrink']),
    gap: fixed('kind of unmodelled call', ['scaling', 'other']),
  };
}
