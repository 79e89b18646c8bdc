import { milliseconds } from '../../duration.ts';
import type { Dialect } from '../dialect.ts';
import type { Api } from '../kubernetes/api.ts';
import { annotation, isReady } from '../kubernetes/resource.ts';
import { lifecycle } from './lifecycle.ts';
import { type Deployment, INFRASTRUCTURE_GROUP, type MachineSpec, type Version } from './objects.ts';

const GROUP = 'cluster.x-k8s.io';

function clusterApi(version: Version): Dialect {
  return {
    collections: {
      deployments: [`${GROUP}/${version}`, 'machinedeployments'],
      sets: [`${GROUP}/${version}`, 'machinesets'],
      machines: [`${GROUP}/${version}`, 'machines'],
      infrastructure: [`${INFRASTRUCTURE_GROUP}/${version}`, 'fakemachines'],
      templates: [`${INFRASTRUCTURE_GROUP}/${version}`, 'fakemachinetemplates'],
    },
    finalizer: 'machine.cluster.x-k8s.io',
    annotationPrefix: 'machinedeployment.clusters.x-k8s.io/',
    shieldOwner: 'scalesafe.dev/shielded',
    updatedField: version === 'v1beta1' ? 'updatedReplicas' : 'upToDateReplicas',

    strategy(deployment) {
      const { strategy, rollout, deletion } = (deployment as Deployment).spec;
      if (version === 'v1beta1') return strategy?.rollingUpdate ?? {};
      return { ...rollout?.strategy?.rollingUpdate, deletePolicy: deletion?.order };
    },
    identity({ spec }) {
      const { infrastructureRef, bootstrap, version: kubernetes } = spec as MachineSpec;
      return [infrastructureRef.name, bootstrap?.dataSecretName, kubernetes].join();
    },
    condition: (machine, node) => ({
      marked: annotation(machine, `${GROUP}/delete-machine`) !== undefined,
      healthy: isReady(node),
      preserved: false,
    }),
    drainTimeoutMs({ spec }) {
      const { nodeDrainTimeout = '0s', deletion } = spec as MachineSpec;
      return version === 'v1beta1' ? milliseconds(nodeDrainTimeout) : (deletion?.nodeDrainTimeoutSeconds ?? 0) * 1000;
    },

    setSpec: ({ object, deletePolicy }) => ({
      clusterName: (object as Deployment).spec.clusterName,
      ...(version === 'v1beta1' ? { deletePolicy } : { deletion: { order: deletePolicy } }),
    }),
    labels: ({ object, name }, set) => ({
      [`${GROUP}/cluster-name`]: (object as Deployment).spec.clusterName,
      [`${GROUP}/deployment-name`]: name,
      [`${GROUP}/set-name`]: set,
    }),
    machineSpec({ spec }, name) {
      const { infrastructureRef } = spec as MachineSpec;
      const kind = infrastructureRef.kind.replace(/Template$/, '');
      return { ...spec, infrastructureRef: { ...infrastructureRef, kind, name } };
    },

    lifecycle: (machine, situation) => lifecycle(machine, situation, version),
  };
}

/** Speaks the version that the server prefers. */
export async function discoverClusterApi(api: Api): Promise<Dialect> {
  const { preferredVersion } = await api.send<{ preferredVersion: { version: string } }>('GET', `/apis/${GROUP}`);
  const { version } = preferredVersion;
  if (version === 'v1beta1' || version === 'v1beta2') return clusterApi(version);
  throw new Error(`${GROUP} is served as ${version}; this controller speaks v1beta1 and v1beta2`);
}
