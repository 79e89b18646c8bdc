import type { Cloud, Instance } from '../../../fakes/cloud/cloud.ts';
import { createCloud } from '../../../fakes/cloud/create-cloud.ts';
import { type NodeIdentity, runHosts } from '../../../fakes/cloud/run-hosts.ts';
import { loadOf } from '../../../fakes/kubernetes/actors/objects.ts';
import type { PoolSpec } from '../../contract/given.ts';
import type { ControlPlane, World } from './platform.ts';

interface CloudFleet {
  cloud: Cloud;
  /** Launches the pool's starting machines. Its group must exist. */
  populate(pool: PoolSpec): void;
  operations: Required<
    Pick<ControlPlane, 'launch' | 'vanish' | 'interrupt' | 'limit' | 'holdGrowth' | 'failOperations'>
  >;
}

/** Starts a cloud whose instances become Nodes. When a pool is lowered, it removes the busiest machine that it may. */
export function startCloudFleet(world: World, identify: (instance: Instance) => NodeIdentity): CloudFleet {
  const { clock, random, platformTasks, kubelet } = world;

  function worth({ name }: Instance): number {
    return kubelet.pods(name).filter((pod) => loadOf(pod) !== 'daemon').length;
  }

  const cloud = createCloud({ clock, random, platformTasks, worth });
  runHosts({ cloud, kubelet, platformTasks, identify });
  const named = (machine: string) => cloud.instances().filter(({ name }) => name === machine);

  return {
    cloud,
    populate({ name: pool, machines }) {
      for (const { name, phase, revision, zone, spot = false } of machines) {
        if (phase !== 'Running' || revision !== 1) {
          throw new Error(
            `machine ${name} has a phase or revision, which needs the feature rolling-update: add it to \`requires\``,
          );
        }
        // A group without zones leaves them to the kubelet, which only labels the Nodes.
        cloud.launch(pool, { name, spot, zone: cloud.group(pool)?.zones.length ? zone : undefined });
      }
    },
    operations: {
      launch: async (pool, name) => void cloud.launch(pool, { name }),
      async vanish(machine) {
        for (const { id } of named(machine)) cloud.vanish(id);
      },
      async interrupt(machine) {
        for (const { id } of named(machine)) cloud.powerOff(id, 'interruption');
      },
      limit: cloud.limit,
      failOperations: cloud.failOperations,
      holdGrowth: cloud.holdGrowth,
    },
  };
}
