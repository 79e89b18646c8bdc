import type { Kubelet } from '../kubernetes/actors/kubelet.ts';
import { ownedBy } from '../kubernetes/metadata.ts';
import type { ObjectCache } from '../kubernetes/object-cache.ts';
import { INFRASTRUCTURE_FINALIZER } from '../machines/follow-stages.ts';
import { letAge } from '../machines/let-age.ts';
import { providerIdOf } from '../machines/provider-id.ts';
import { replicaCounts } from '../machines/replica-counts.ts';
import { type Clock, timestamp } from '../time/clock.ts';
import { CONTROLLER_FINALIZER, DEPLOYMENTS, MACHINES, REVISION, type Scalable, SETS } from './objects.ts';

export interface PoolDraft {
  name: string;
  replicas: number;
  maxSurge: number;
  maxUnavailable: number;
  /** Gardener has no such setting, and removes the oldest machine. Here it only gives the machines different ages. */
  deletePolicy?: string;
  annotations?: Record<string, string>;
  /** Further fields for the specs of the deployment and its sets. */
  spec?: object;
  /** Further fields for the spec of every Machine. */
  machineSpec?: object;
  /** One for each revision, oldest first. More than one is a rollout under way. */
  sets: { machines: { name: string; running: boolean }[] }[];
}

export const classOf = (pool: string, revision: number) => ({ kind: 'MachineClass', name: `${pool}-v${revision}` });

export const revisionOf = ({ spec }: Scalable) => Number(/-v(\d+)$/.exec(spec.template.spec.class.name)?.[1] ?? 0);

/**
 * Writes a pool as machine-controller-manager would have left it. Letting a controller build the state instead would
 * be as quick, but a controller that overshoots on the way would give each run a different starting state.
 */
export async function writePool(
  { objectCache, kubelet, clock }: { objectCache: ObjectCache; kubelet: Kubelet; clock: Clock },
  { name: pool, replicas, maxSurge, maxUnavailable, deletePolicy, annotations, spec, machineSpec, sets }: PoolDraft,
): Promise<void> {
  const shape = (revision: number, labels: Record<string, string>) => ({
    ...spec,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { ...machineSpec, class: classOf(pool, revision) } },
  });
  const strategy = { type: 'RollingUpdate', rollingUpdate: { maxSurge, maxUnavailable } };
  const deployment = await objectCache.of(DEPLOYMENTS).create({
    metadata: { name: pool, annotations: { ...annotations, [REVISION]: `${sets.length}` } },
    spec: { ...shape(sets.length, { name: pool }), replicas, strategy },
  });

  for (const [index, { machines }] of sets.entries()) {
    const revision = index + 1;
    const labels = { name: pool, 'machine-template-hash': `r${revision}` };
    const history = {
      [REVISION]: `${revision}`,
      'deployment.kubernetes.io/desired-replicas': `${replicas}`,
      'deployment.kubernetes.io/max-replicas': `${replicas + maxSurge}`,
    };
    const setSpec = { ...shape(revision, labels), replicas: machines.length };
    const metadata = {
      name: `${pool}-r${revision}`,
      labels,
      annotations: history,
      ownerReferences: ownedBy(deployment),
    };
    const set = await objectCache.of(SETS).create({ metadata, spec: setSpec });
    await objectCache.of(SETS).patch(metadata.name, { status: replicaCounts(machines) }, 'status');

    for (const { name, running } of machines) {
      const node = running ? kubelet.nodeName(name) : undefined;
      if (running) await kubelet.register({ machine: name, pool, providerId: providerIdOf(name) });
      await objectCache.of(MACHINES).create({
        metadata: {
          name,
          labels: { ...labels, ...(node && { node }) },
          ownerReferences: ownedBy(set),
          finalizers: running ? [CONTROLLER_FINALIZER, INFRASTRUCTURE_FINALIZER] : [CONTROLLER_FINALIZER],
        },
        spec: { ...setSpec.template.spec, ...(running && { providerID: providerIdOf(name) }) },
      });
      const currentStatus = { phase: running ? 'Running' : 'Pending', lastUpdateTime: timestamp(clock.now()) };
      await objectCache.of(MACHINES).patch(name, { status: { node, currentStatus } }, 'status');
      await letAge(clock, deletePolicy);
    }
  }
  await objectCache
    .of(DEPLOYMENTS)
    .patch(pool, { status: replicaCounts(sets.flatMap((set) => set.machines)) }, 'status');
}
