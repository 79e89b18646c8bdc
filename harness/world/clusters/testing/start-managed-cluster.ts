import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { makeScratchDirectory } from '../../../system/processes/scratch-directory.ts';
import { startProcess } from '../../../system/processes/start-process.ts';
import { poll } from '../server/poll.ts';
import { startLocalControlPlane } from '../server/start-local-control-plane.ts';
import { findBinary } from './has-binaries.ts';
import { kubeconfigFor } from './kubeconfig-for.ts';

/** Starts a control plane like kind's: default admission, a scheduler, and a controller-manager with short timeouts. */
export async function startManagedCluster() {
  const plane = await startLocalControlPlane({ flags: ['--disable-admission-plugins='] });
  const scratch = await makeScratchDirectory();
  async function kubeconfigAs(name: string, user = {}) {
    await writeFile(join(scratch.path, name), kubeconfigFor(plane, user));
    return join(scratch.path, name);
  }
  async function run(name: string, ...flags: string[]) {
    const kubeconfig = await kubeconfigAs(name, { as: `system:${name}` });
    const command = [findBinary(name) ?? name, `--kubeconfig=${kubeconfig}`, '--secure-port=0', '--leader-elect=false'];
    return startProcess({ command: [...command, ...flags], env: {}, onLine() {} });
  }
  const processes = [
    await run('kube-scheduler'),
    await run(
      'kube-controller-manager',
      `--flex-volume-plugin-dir=${scratch.path}/plugins`,
      '--node-monitor-period=500ms',
      '--node-monitor-grace-period=2s',
      '--node-startup-grace-period=2s',
      '--kube-api-qps=200',
      '--kube-api-burst=400',
    ),
  ];
  const path = '/api/v1/namespaces/default/serviceaccounts/default';
  await poll('the controller-manager', async () => (await plane.api.call({ method: 'GET', path })).status === 200);
  return {
    api: plane.api,
    kubeconfig: await kubeconfigAs('admin'),
    kubeconfigAs,
    async stop() {
      await Promise.all(processes.map((process) => process.stop(0)));
      await plane.stop();
      await scratch.remove();
    },
  };
}
