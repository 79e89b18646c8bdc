import { createKubernetes } from '../../../fakes/kubernetes/create-kubernetes.ts';
import { seededRandom } from '../../../fakes/random.ts';
import { createVirtualClock } from '../../../fakes/time/virtual-clock.ts';
import type { Cluster } from './cluster.ts';
import { must } from './must.ts';

const NAMESPACE = 'scalesafe';

/** Every lease gets a fake of its own, so nothing is shared and nothing needs cleaning up. */
export async function start(): Promise<Cluster> {
  const server = createKubernetes({ clock: createVirtualClock(), random: seededRandom(0) });
  const { gitVersion } = await must<{ gitVersion: string }>(server, { method: 'GET', path: '/version' });
  return {
    name: 'embedded',
    version: gitVersion,
    real: false,
    async lease({ clock, random, definitions }) {
      const api = createKubernetes({ clock, random });
      const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: NAMESPACE } };
      await must(api, { method: 'POST', path: '/api/v1/namespaces', body: namespace });
      for (const body of definitions) {
        await must(api, { method: 'POST', path: '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', body });
      }
      return { api, namespace: NAMESPACE, nodeSuffix: '', release: async () => {} };
    },
    stop: async () => {},
  };
}

export async function check(): Promise<string> {
  return `built in; models Kubernetes ${(await start()).version}`;
}
