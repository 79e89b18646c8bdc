import { asFetch } from '../buffered.ts';
import type { Machine } from '../cluster-api/objects.ts';
import { everyRequest } from '../every-request.ts';
import { createKubelet } from '../kubernetes/actors/kubelet.ts';
import { createKubernetes } from '../kubernetes/create-kubernetes.ts';
import { createObjectCache } from '../kubernetes/object-cache.ts';
import { isDeleting } from '../machines/ownership.ts';
import { http } from '../msw/index.ts';
import { createPlatformTasks, type Stage } from '../platform-tasks.ts';
import { seededRandom } from '../random.ts';
import { createRealClock } from '../time/real-clock.ts';
import { createRancher } from './create-rancher.ts';
import { poolOf, poolsOf } from './provisioning-cluster.ts';

interface StandAloneOptions {
  pools: Record<string, { size: number; min?: number; max?: number }>;
  seed?: number;
  token: string;
}

function serverOf(machine: Machine) {
  const standing = machine.spec.providerID ? 'running' : 'pending';
  const { uid, name } = machine.metadata;
  return { id: `${uid}`, name, state: isDeleting(machine) ? 'terminating' : standing } as const;
}

/** A Rancher for unit tests, on the real clock. Its Nodes are in a cluster that nobody else can reach. */
export async function standAloneRancher({ pools, seed = 1, token }: StandAloneOptions) {
  const clock = createRealClock();
  const random = seededRandom(seed);
  const platformTasks = createPlatformTasks({ clock, random });
  const workloadCache = createObjectCache(createKubernetes({ clock, random }), 'default');
  const kubelet = createKubelet({ objectCache: workloadCache, platformTasks, clock });
  const resume = platformTasks.stall({ stage: 'reconcile' });
  const parts = { clock, random, platformTasks, workloadCache, kubelet };
  const { answer, clusters, machines, capacity, addPool } = await createRancher({
    ...parts,
    token,
    replacementBootMs: 0,
  });
  for (const [name, { size, min = 0, max = 100 }] of Object.entries(pools)) {
    const starting = Array.from({ length: size }, (_, index) => ({ name: `${name}-${index + 1}`, running: true }));
    await addPool({ name, quantity: size, min, max }, starting);
  }
  resume();

  return {
    handlers: [http.all(everyRequest, ({ request }) => asFetch(answer)(request))],
    pool(name: string) {
      const listed = [...clusters.all()].flatMap(poolsOf).find((pool) => pool.name === name);
      if (!listed && !Object.hasOwn(pools, name)) throw new Error(`There is no pool "${name}".`);
      const served = [...machines.all()].filter(
        (one) => poolOf(one) === name && !capacity.isRefused(one.metadata.name),
      );
      return { desired: listed?.quantity ?? 0, machines: served.map(serverOf) };
    },
    stall: (stage: Stage) => platformTasks.stall({ stage }),
    limitCapacity: (remaining: number) => capacity.limit({ remaining }),
    stop: clock.stop,
  };
}
