import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { podTemplateOf, runningStatus, selectorOf } from '../../../../fakes/kubernetes/actors/pod-object.ts';
import { makeScratchDirectory } from '../../../system/processes/scratch-directory.ts';
import { startProcess } from '../../../system/processes/start-process.ts';
import { must } from '../../clusters/must.ts';
import { startLocalControlPlane } from '../../clusters/server/start-local-control-plane.ts';
import { findBinary } from '../../clusters/testing/has-binaries.ts';
import { kubeconfigFor } from '../../clusters/testing/kubeconfig-for.ts';

const PODS = '/api/v1/namespaces/default/pods';
const APPS = '/apis/apps/v1/namespaces/default';

/** A real API server, controller-manager and scheduler. `onStop` is given what must be done to end them. */
export async function startRealSide(onStop) {
  const plane = await startLocalControlPlane({ flags: ['--disable-admission-plugins=ServiceAccount'] });
  onStop(plane.stop);
  const { api } = plane;
  const scratch = await makeScratchDirectory();
  onStop(scratch.remove);
  const kubeconfig = join(scratch.path, 'kubeconfig');
  await writeFile(kubeconfig, kubeconfigFor(plane));

  async function run(name, ...flags) {
    const common = [`--kubeconfig=${kubeconfig}`, '--secure-port=0', '--leader-elect=false'];
    const process = await startProcess({ command: [findBinary(name), ...common, ...flags], env: {}, onLine() {} });
    onStop(() => process.stop(0));
  }
  await run('kube-scheduler');
  await run(
    'kube-controller-manager',
    '--controllers=node-lifecycle-controller,taint-eviction-controller,disruption-controller,replicaset-controller,daemonset-controller',
    '--node-monitor-period=200ms',
    '--node-eviction-rate=100',
    // No kubelet sends heartbeats here, so the Nodes must not be timed out.
    '--node-monitor-grace-period=1h',
    '--kube-api-qps=200',
    '--kube-api-burst=400',
  );

  return {
    call: (call) => api.call(call),
    async deploy(request, replicas = 1) {
      const { load, app, machine, tolerations } = request;
      const ours = podTemplateOf(request);
      // The default tolerations are left to the real admission plugin and DaemonSet controller.
      const spec = { ...ours.spec, schedulerName: undefined, tolerations };
      if (machine) spec.nodeSelector = { 'kubernetes.io/hostname': machine };
      if (load === 'pinned')
        return must(api, { method: 'POST', path: PODS, body: { metadata: { ...ours.metadata, name: app }, spec } });
      const body = {
        metadata: { name: `${app}-${load}` },
        spec: { replicas, selector: { matchLabels: selectorOf(request) }, template: { metadata: ours.metadata, spec } },
      };
      return must(api, { method: 'POST', path: `${APPS}/${load === 'daemon' ? 'daemonsets' : 'replicasets'}`, body });
    },
    /** Does the one thing that the comparison needs of a kubelet. */
    async startBoundPods() {
      for (const pod of (await must(api, { method: 'GET', path: PODS })).items) {
        if (!pod.spec.nodeName || pod.status.phase !== 'Pending') continue;
        const body = { status: runningStatus(pod, true, Date.now()) };
        const path = `${PODS}/${pod.metadata.name}/status`;
        await must(api, { method: 'PATCH', path, contentType: 'application/merge-patch+json', body }, [404]);
      }
    },
  };
}
