import type { Kind, ObjectCache } from '../kubernetes/object-cache.ts';
import { DIALECTS } from './dialects.ts';
import { CLUSTER_LABELS, CLUSTER_NAME, GROUP, kindsOf, type Version } from './objects.ts';

const SECRETS: Kind = { apiVersion: 'v1', kind: 'Secret', resource: 'secrets' };

/** Writes the Cluster that the machines belong to. */
export async function writeCluster(objectCache: ObjectCache, version: Version): Promise<void> {
  const { clusters, controlPlanes } = kindsOf(version);
  const { reference, initialized } = DIALECTS[version];
  const metadata = { name: CLUSTER_NAME, labels: CLUSTER_LABELS };

  await objectCache.of(controlPlanes).create({ metadata, spec: {} });
  // Cluster API skips every drain in a cluster that has no control plane Machine, unless the control plane says that it
  // is managed elsewhere.
  const status = { ...initialized, externalManagedControlPlane: true };
  await objectCache.of(controlPlanes).patch(CLUSTER_NAME, { status }, 'status');
  const controlPlaneRef = reference(controlPlanes, CLUSTER_NAME, objectCache.namespace);
  await objectCache.of(clusters).create({ metadata, spec: { controlPlaneRef } });
}

/** Writes the Secret through which a manager reaches the Cluster's Nodes and pods. */
export async function writeKubeconfig(objectCache: ObjectCache, kubeconfig: string): Promise<void> {
  const secrets = objectCache.of(SECRETS);
  const name = `${CLUSTER_NAME}-kubeconfig`;
  const data = { value: Buffer.from(kubeconfig).toString('base64') };
  if (secrets.get(name)) await secrets.patch(name, { data });
  else await secrets.create({ metadata: { name, labels: CLUSTER_LABELS }, type: `${GROUP}/secret`, data });
}
