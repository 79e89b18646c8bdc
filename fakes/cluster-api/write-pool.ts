import type { KubeObject } from '../kubernetes/api.ts';
import { ownedBy } from '../kubernetes/metadata.ts';
import { letAge } from '../machines/let-age.ts';
import { providerIdOf } from '../machines/provider-id.ts';
import { replicaCounts } from '../machines/replica-counts.ts';
import { DIALECTS, type Strategy } from './dialects.ts';
import {
  CLUSTER_NAME,
  GROUP,
  kindsOf,
  labelsOf,
  MACHINE_FINALIZER,
  revisionOf,
  type Scalable,
  templateName,
} from './objects.ts';
import { hostOf, provision } from './run-provider.ts';
import type { Site } from './site.ts';

interface MachineDraft {
  name: string;
  revision: number;
  running: boolean;
}

export interface PoolDraft {
  /** Of the MachineDeployment. */
  name: string;
  replicas: number;
  revision: number;
  strategy: Strategy & { maxSurge: number };
  /** For the deployment. */
  annotations?: Record<string, string>;
  /** Further labels for the deployment, its sets and its machines. */
  labels?: Record<string, string>;
  machineAnnotations?: Record<string, string>;
  drainTimeoutMs?: number;
  /** Oldest first. Those of several revisions are a rollout under way. */
  machines: MachineDraft[];
}

const ANNOTATION = 'machinedeployment.clusters.x-k8s.io';

/** Writes the FakeMachineTemplate of a revision, and returns the spec of the machines that are made from it. */
export async function writeTemplate({ objectCache, version }: Site, pool: string, revision: number) {
  const templates = objectCache.of(kindsOf(version).templates);
  const name = templateName(pool, revision);
  if (!templates.get(name))
    await templates.create({ metadata: { name }, spec: { template: { spec: { image: name } } } });
  return {
    clusterName: CLUSTER_NAME,
    bootstrap: { dataSecretName: 'bootstrap' },
    infrastructureRef: DIALECTS[version].reference(templates.kind, name, objectCache.namespace),
  };
}

/** Writes a pool as Cluster API would have left it, with all that its webhooks would have defaulted. */
export async function writePool(site: Site, pool: PoolDraft): Promise<void> {
  const { objectCache, clock, version } = site;
  const { name, replicas, strategy, machines, drainTimeoutMs } = pool;
  const kinds = kindsOf(version);
  const dialect = DIALECTS[version];
  const labels = { ...labelsOf(name), ...pool.labels };
  const templateOf = async (revision: number) => ({
    metadata: { labels, annotations: pool.machineAnnotations },
    spec: {
      ...(await writeTemplate(site, name, revision)),
      ...(drainTimeoutMs !== undefined && dialect.drainTimeout(drainTimeoutMs)),
    },
  });

  const cluster = objectCache.of(kinds.clusters).get(CLUSTER_NAME);
  const deployment = await objectCache.of<Scalable>(kinds.deployments).create({
    metadata: {
      name,
      labels,
      annotations: { ...pool.annotations, [`${ANNOTATION}/revision`]: `${pool.revision}` },
      // The Cluster owns a deployment without being its controller.
      ownerReferences: cluster && ownedBy(cluster).map(({ controller, blockOwnerDeletion, ...owner }) => owner),
    },
    spec: {
      clusterName: CLUSTER_NAME,
      selector: { matchLabels: labelsOf(name) },
      template: await templateOf(pool.revision),
      replicas,
      ...dialect.strategy(strategy),
    },
  });
  await objectCache.of(kinds.deployments).patch(name, { status: replicaCounts(machines) }, 'status');

  const sets = new Map<number, Scalable>();
  const revisions = [...new Set([...machines.map(({ revision }) => revision), pool.revision])].sort((a, b) => a - b);
  for (const revision of revisions) {
    const members = machines.filter((machine) => machine.revision === revision);
    const template = await templateOf(revision);
    const set = await writeSet(site, deployment, { template, replicas: members.length });
    await objectCache.of(kinds.sets).patch(set.metadata.name, { status: replicaCounts(members) }, 'status');
    sets.set(revision, set);
  }

  for (const machine of machines) {
    await writeMachine(site, sets.get(machine.revision) as Scalable, machine);
    await letAge(clock, strategy.deletePolicy);
  }
}

/** Writes a set of this deployment, with the template and size of `spec`. */
export function writeSet({ objectCache, version }: Site, deployment: Scalable, spec: Scalable['spec']) {
  const { template, replicas } = spec;
  const { name } = deployment.metadata;
  const { maxSurge = 0, deletePolicy } = DIALECTS[version].strategyOf(deployment);
  const desired = deployment.spec.replicas ?? 0;
  const revision = revisionOf({ spec });
  const hash = { 'machine-template-hash': `r${revision}` };
  const labels = { ...template.metadata?.labels, ...hash };
  const annotations = {
    [`${ANNOTATION}/revision`]: `${revision}`,
    [`${ANNOTATION}/desired-replicas`]: `${desired}`,
    [`${ANNOTATION}/max-replicas`]: `${desired + maxSurge}`,
  };
  return objectCache.of<Scalable>(kindsOf(version).sets).create({
    metadata: { name: `${name}-r${revision}`, labels, annotations, ownerReferences: ownedBy(deployment) },
    spec: {
      clusterName: CLUSTER_NAME,
      selector: { matchLabels: { ...labelsOf(name), ...hash } },
      template: { metadata: { ...template.metadata, labels }, spec: template.spec },
      replicas,
      ...DIALECTS[version].order(deletePolicy),
    },
  });
}

/** Writes a Machine of this set, with its FakeMachine. One that is `running` has its server and its Node at once. */
export async function writeMachine(site: Site, set: Scalable, { name, running }: Omit<MachineDraft, 'revision'>) {
  const { objectCache, kubelet, version } = site;
  const { machines, servers } = kindsOf(version);
  const { reference, nodeRef } = DIALECTS[version];
  const { metadata, spec } = set.spec.template;
  const labels = { ...metadata?.labels, [`${GROUP}/set-name`]: set.metadata.name };
  const machine: KubeObject = await objectCache.of(machines).create({
    metadata: { ...metadata, name, labels, ownerReferences: ownedBy(set), finalizers: [MACHINE_FINALIZER] },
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
  await kubelet.register(hostOf(site, machine));
  const status = { phase: 'Running', nodeRef: nodeRef(kubelet.nodeName(name)) };
  await objectCache.of(machines).patch(name, { status }, 'status');
}
