import type { KubeObject } from '../kubernetes/api.ts';
import { looseDefinition } from '../kubernetes/definition.ts';
import { GROUP, kindsOf, type Version } from './objects.ts';

/** What an autoscaler reads and writes. */
export function machineDefinitions(version: Version): KubeObject[] {
  const { deployments, sets, machines } = kindsOf(version);
  return [...[deployments, sets].map((kind) => looseDefinition(kind, { scale: true })), looseDefinition(machines)];
}

/** What a machine controller needs besides. The label says which provider contract a kind follows, in which version. */
export function providerDefinitions(version: Version): KubeObject[] {
  const { clusters, servers, templates, controlPlanes } = kindsOf(version);
  const labels = { [`${GROUP}/${version}`]: version };
  return [
    looseDefinition(clusters),
    ...[servers, templates, controlPlanes].map((kind) => looseDefinition(kind, { labels })),
  ];
}
