import { ownedBy } from '../kubernetes/metadata.ts';
import { INFRASTRUCTURE_FINALIZER } from '../machines/follow-stages.ts';
import { letAge } from '../machines/let-age.ts';
import { providerIdOf } from '../machines/provider-id.ts';
import { replicaCounts } from '../machines/replica-counts.ts';
import { timestamp } from '../time/clock.ts';
import { CONTROLLER_FINALIZER, DEPLOYMENTS, MACHINES, poolOf, REVISION, type Scalable, SETS } from './objects.ts';
import type { Site } from './site.ts';

interface MachineDraft {
  name: string;
  running: boolean;
}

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
  sets: { machines: MachineDraft[] }[];
}

export const classOf = (pool: string, revision: number) => ({ kind: 'MachineClass', name: `${pool}-v${revision}` });

export const revisionOf = ({ spec }: Pick<Scalable, 'spec'>) =>
  Number(/-v(\d+)$/.exec(spec?.template?.spec?.class?.name)?.[1] ?? 0);

/**
 * Writes a pool as machine-controller-manager would have left it. Letting a controller build the state instead would
 * be as quick, but a controller that overshoots on the way would give each run a different starting state.
 */
export async function writePool(site: Site, pool: PoolDraft): Promise<void> {
  const { objectCache, clock } = site;
  const { name, replicas, maxSurge, maxUnavailable, sets } = pool;
  const shape = (revision: number) => ({
    ...pool.spec,
    selector: { matchLabels: { name } },
    template: { metadata: { labels: { name } }, spec: { ...pool.machineSpec, class: classOf(name, revision) } },
  });
  const strategy = { type: 'RollingUpdate', rollingUpdate: { maxSurge, maxUnavailable } };
  const deployment = await objectCache.of<Scalable>(DEPLOYMENTS).create({
    metadata: { name, annotations: { ...pool.annotations, [REVISION]: `${sets.length}` } },
    spec: { ...shape(sets.length), replicas, strategy },
  });

  for (const [index, { machines }] of sets.entries()) {
    const set = await writeSet(site, deployment, { ...shape(index + 1), replicas: machines.length });
    await objectCache.of(SETS).patch(set.metadata.name, { status: replicaCounts(machines) }, 'status');
    for (const machine of machines) {
      await writeMachine(site, set, machine);
      await letAge(clock, pool.deletePolicy);
    }
  }
  const status = replicaCounts(sets.flatMap((set) => set.machines));
  await objectCache.of(DEPLOYMENTS).patch(name, { status }, 'status');
}

/** Writes a set of this deployment, with the template and size of `spec`. */
export function writeSet({ objectCache }: Site, deployment: Scalable, { strategy: _, ...spec }: Scalable['spec']) {
  const { name } = deployment.metadata;
  const { replicas = 0, strategy } = deployment.spec;
  const revision = revisionOf({ spec });
  const labels = { name, 'machine-template-hash': `r${revision}` };
  const annotations = {
    [REVISION]: `${revision}`,
    'deployment.kubernetes.io/desired-replicas': `${replicas}`,
    'deployment.kubernetes.io/max-replicas': `${replicas + (strategy?.rollingUpdate?.maxSurge ?? 0)}`,
  };
  return objectCache.of<Scalable>(SETS).create({
    metadata: { name: `${name}-r${revision}`, labels, annotations, ownerReferences: ownedBy(deployment) },
    spec: { ...spec, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: spec.template.spec } },
  });
}

/** Writes a Machine of this set. One that is `running` has its VM and its Node at once. */
export async function writeMachine(
  { objectCache, kubelet, clock }: Site,
  set: Scalable,
  { name, running }: MachineDraft,
) {
  const node = running ? kubelet.nodeName(name) : undefined;
  await objectCache.of(MACHINES).create({
    metadata: {
      name,
      labels: { ...set.metadata.labels, ...(node && { node }) },
      ownerReferences: ownedBy(set),
      finalizers: running ? [CONTROLLER_FINALIZER, INFRASTRUCTURE_FINALIZER] : [CONTROLLER_FINALIZER],
    },
    spec: { ...set.spec.template.spec, ...(running && { providerID: providerIdOf(name) }) },
  });
  if (running) await kubelet.register({ machine: name, pool: poolOf(set), providerId: providerIdOf(name) });
  const currentStatus = { phase: running ? 'Running' : 'Pending', lastUpdateTime: timestamp(clock.now()) };
  await objectCache.of(MACHINES).patch(name, { status: { node, currentStatus } }, 'status');
}
