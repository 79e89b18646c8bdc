import type { Kubelet } from '../kubernetes/actors/kubelet.ts';
import type { KubeObject } from '../kubernetes/api.ts';
import { ownedBy } from '../kubernetes/metadata.ts';
import type { ObjectCache } from '../kubernetes/object-cache.ts';
import { letAge } from '../machines/let-age.ts';
import { providerIdOf } from '../machines/provider-id.ts';
import { replicaCounts } from '../machines/replica-counts.ts';
import type { Clock } from '../time/clock.ts';
import { DIALECTS, type Strategy } from './dialects.ts';
import { CLUSTER_NAME, GROUP, kindsOf, labelsOf, templateName, type Version } from './objects.ts';
import { hostOf, provision } from './run-provider.ts';

interface Site {
  objectCache: ObjectCache;
  kubelet: Kubelet;
  clock: Clock;
  version: Version;
}

interface MachineDraft {
  name: string;
  revision: number;
  running: boolean;
}

export interface PoolDraft {
  name: string;
  replicas: number;
  revision: number;
  strategy: Strategy & { maxSurge: number };
  annotations?: Record<string, string>;
  /** Oldest first. Those of several revisions are a rollout under way. */
  machines: MachineDraft[];
}

const ANNOTATION = 'machinedeployment.clusters.x-k8s.io';

/** Writes the FakeMachineTemplate of a revision, and returns the spec of the machines that are made from it. */
export async function writeTemplate({ objectCache, version }: Site, pool: string, revision: number): Promise<object> {
  const { templates } = kindsOf(version);
  const name = templateName(pool, revision);
  await objectCache.of(templates).create({ metadata: { name }, spec: { template: { spec: { image: name } } } });
  return {
    clusterName: CLUSTER_NAME,
    bootstrap: { dataSecretName: 'bootstrap' },
    infrastructureRef: DIALECTS[version].reference(templates, name, objectCache.namespace),
  };
}

/** Writes a pool as Cluster API would have left it, with all that its webhooks would have defaulted. */
export async function writePool(site: Site, pool: PoolDraft): Promise<void> {
  const { objectCache, clock, version } = site;
  const { name, replicas, strategy, machines } = pool;
  const kinds = kindsOf(version);
  const revisions = [...new Set([...machines.map(({ revision }) => revision), pool.revision])].sort((a, b) => a - b);
  const specs = new Map<number, object>();
  for (const revision of revisions) specs.set(revision, await writeTemplate(site, name, revision));
  const shape = (revision: number, labels: Record<string, string>) => ({
    clusterName: CLUSTER_NAME,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: specs.get(revision) },
  });

  const deployment = await objectCache.of(kinds.deployments).create({
    metadata: {
      name,
      labels: labelsOf(name),
      annotations: { ...pool.annotations, [`${ANNOTATION}/revision`]: `${pool.revision}` },
    },
    spec: { ...shape(pool.revision, labelsOf(name)), replicas, ...DIALECTS[version].strategy(strategy) },
  });
  await objectCache.of(kinds.deployments).patch(name, { status: replicaCounts(machines) }, 'status');

  const sets = new Map<number, KubeObject>();
  for (const revision of revisions) {
    const members = machines.filter((machine) => machine.revision === revision);
    const labels = { ...labelsOf(name), 'machine-template-hash': `r${revision}` };
    const annotations = {
      [`${ANNOTATION}/revision`]: `${revision}`,
      [`${ANNOTATION}/desired-replicas`]: `${replicas}`,
      [`${ANNOTATION}/max-replicas`]: `${replicas + strategy.maxSurge}`,
    };
    const metadata = { name: `${name}-r${revision}`, labels, annotations, ownerReferences: ownedBy(deployment) };
    const spec = {
      ...shape(revision, labels),
      replicas: members.length,
      ...DIALECTS[version].order(strategy.deletePolicy),
    };
    sets.set(revision, await objectCache.of(kinds.sets).create({ metadata, spec }));
    await objectCache.of(kinds.sets).patch(metadata.name, { status: replicaCounts(members) }, 'status');
  }

  for (const machine of machines) {
    await writeMachine(site, machine, sets.get(machine.revision) as KubeObject, specs.get(machine.revision));
    await letAge(clock, strategy.deletePolicy);
  }
}

async function writeMachine(site: Site, { name, running }: MachineDraft, set: KubeObject, spec: object | undefined) {
  const { objectCache, kubelet, version } = site;
  const { machines, servers } = kindsOf(version);
  const { reference, nodeRef } = DIALECTS[version];
  const labels = { ...set.metadata.labels, [`${GROUP}/set-name`]: set.metadata.name };
  const machine = await objectCache.of(machines).create({
    metadata: { name, labels, ownerReferences: ownedBy(set), finalizers: [`machine.${GROUP}`] },
    spec: {
      ...spec,
      infrastructureRef: reference(servers, name, objectCache.namespace),
      providerID: running ? providerIdOf(name) : undefined,
    },
  });
  const server = await objectCache
    .of(servers)
    .create({ metadata: { name, labels, ownerReferences: ownedBy(machine) } });
  if (!running) return;
  await provision(site, server, name);
  await kubelet.register(hostOf(machine));
  const status = { phase: 'Running', nodeRef: nodeRef(kubelet.nodeName(name)) };
  await objectCache.of(machines).patch(name, { status }, 'status');
}
