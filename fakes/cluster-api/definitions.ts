import type { KubeObject } from '../kubernetes/api.ts';
import { looseDefinition } from '../kubernetes/definition.ts';
import { GROUP, kindsOf, type Version } from './objects.ts';

/** The CustomResourceDefinitions of the kinds that an autoscaler reads and writes. */
export function machineDefinitions(version: Version): KubeObject[] {
  const { deployments, sets, machines } = kindsOf(version);
  return [...[deployments, sets].map((kind) => looseDefinition(kind, { scale: true })), looseDefinition(machines)];
}

/**
 * The further CustomResourceDefinitions that a machine controller needs, real or played. Their label tells Cluster API which version of
 * its provider contract a kind follows.
 */
export function providerDefinitions(version: Version): KubeObject[] {
  const { clusters, servers, templates, controlPlanes } = kindsOf(version);
  const labels = { [`${GROUP}/${version}`]: version };
  return [
    looseDefinition(clusters),
    ...[servers, templates, controlPlanes].map((kind) => looseDefinition(kind, { labels })),
  ];
}
