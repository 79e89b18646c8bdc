import { LOADS } from '../../../../fakes/kubernetes/actors/objects.ts';
import type { Resources } from '../../../../fakes/kubernetes/actors/quantities.ts';
import type { WrittenPool } from './described-pool.ts';
import { type Budget, type Pod, sumOf } from './workload.ts';

export type WrittenMachine = NonNullable<WrittenPool['machines']>[number];

const PODS_PER_NODE = 100;
/** The share of a machine's CPU that is left beside the load `daemon`. */
const BESIDE_DAEMON = 0.975;

/**
 * Describes a machine's pods in a contract's terms, in which they are all alike. What decides a scale-down is kept:
 * the kinds of pod, the sum of their requests, the longest grace period and the strictest budget.
 */
export function machineLoad(pods: readonly Pod[], size: Resources): { keys: WrittenMachine; budget?: Budget } {
  const loads = LOADS.filter((load) => pods.some((pod) => pod.load === load));
  const own = pods.filter(({ load }) => load !== 'daemon');
  if (own.length === 0) return { keys: loads.length > 0 ? { load: 'daemon' } : {} };

  const kinds = loads.filter((load) => load !== 'daemon').length;
  const each = Math.min(Math.round(own.length / kinds), Math.floor(PODS_PER_NODE / loads.length));
  const total = sumOf(own.map(({ requests }) => requests));
  const cpu = Math.floor(Math.min(total.cpu, size.cpu * BESIDE_DAEMON) / (each * kinds));
  const memoryMi = Math.floor(Math.min(total.memory, size.memory) / (each * kinds) / 2 ** 20);
  const grace = Math.max(...own.map(({ graceSeconds }) => graceSeconds));
  const [budget] = own.flatMap((pod) => pod.budget ?? []).sort((a, b) => a.allows - b.allows);
  return {
    keys: {
      load: loads.length > 1 ? loads : loads[0],
      pods: each > 1 ? each : undefined,
      requests: { cpu: `${cpu}m`, memory: memoryMi > 0 ? `${memoryMi}Mi` : undefined },
      grace: grace === 30 ? undefined : `${grace}s`,
    },
    budget,
  };
}
