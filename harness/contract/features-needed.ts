import type { Feature } from '../model/features.ts';
import { followsDemand } from '../model/roles.ts';
import type { Contract } from './contract.ts';
import { poolsOf } from './given.ts';
import { argumentsOf } from './steps/index.ts';
import { aimsByLease } from './steps/process.ts';

/** Whether a controller has to know what the Nodes of a pool would be like, with no Node to look at. */
function scalesFromZero(contract: Contract): boolean {
  const wanted = argumentsOf(contract, 'workload').map((args) => args.for);
  return (
    followsDemand(contract.role) &&
    poolsOf(contract.given)
      .filter(({ desired, max }) => desired === 0 && max > 0)
      .some(({ serves, machineSize, labels, taints }) => wanted.includes(serves) || machineSize || labels || taints)
  );
}

/** The fewest replicas of the controller under test with which a contract can run. */
export const replicasNeededBy = (contract: Contract): number =>
  contract.replicas ?? (argumentsOf(contract, 'process').some(aimsByLease) ? 2 : 1);

/** The features that a contract lists, and those that its keys imply, so that no platform can ignore a key. */
export function featuresNeededBy(contract: Contract): Feature[] {
  const pools = Object.values(contract.given.pools);
  const implied: [Feature, boolean][] = [
    ['delete-policy', pools.some(({ deletePolicy = 'Oldest' }) => deletePolicy !== 'Oldest')],
    ['scale-from-zero', scalesFromZero(contract)],
    ['leader-election', replicasNeededBy(contract) > 1],
    ['group-tags', pools.some(({ tags = {} }) => Object.keys(tags).length > 0)],
    ['suspended-processes', pools.some(({ suspended = [] }) => suspended.length > 0)],
    ['termination-hooks', pools.some(({ terminationHook }) => terminationHook !== undefined)],
    ['spot', pools.some(({ machines }) => machines.some(({ spot }) => spot))],
    ['spot', argumentsOf(contract, 'machine').some(({ interrupt }) => interrupt !== undefined)],
    ['operations', argumentsOf(contract, 'fail').length > 0],
    ['operations', argumentsOf(contract, 'stall').some(({ stage }) => stage === 'operation')],
    ['lagging-reads', argumentsOf(contract, 'lag').some(({ behind }) => behind !== undefined)],
  ];
  return [...new Set([...contract.requires, ...implied.flatMap(([feature, needed]) => (needed ? [feature] : []))])];
}

/** Whether a step gives a pool a new `min` or `max`. A controller that was told them in its arguments cannot follow. */
export function changesLimits(contract: Contract): boolean {
  return [...argumentsOf(contract, 'scale'), ...argumentsOf(contract, 'rollout')].some(
    ({ min, max }) => min !== undefined || max !== undefined,
  );
}
