import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { UsageError } from '../../model/usage-error.ts';
import { freePort } from '../../system/processes/free-port.ts';
import { makeScratchDirectory } from '../../system/processes/scratch-directory.ts';
import { checkCluster, startCluster } from './start-cluster.ts';
import { findBinary, hasBinaries } from './testing/has-binaries.ts';
import { kubeconfigFor } from './testing/kubeconfig-for.ts';
import { create, definition, get, lease, NODES, names, node } from './testing/objects.ts';

let scratch;
beforeEach(async () => {
  scratch = await makeScratchDirectory();
});
afterEach(() => {
  vi.unstubAllEnvs();
  return scratch.remove();
});

function put(name, text) {
  writeFileSync(join(scratch.path, name), text, { mode: 0o700 });
  return join(scratch.path, name);
}

async function refusal(options) {
  const error = await startCluster(options).catch((error) => error);
  expect(error).toBeInstanceOf(UsageError);
  return error.message;
}

it.each([
  [{ name: 'minikube' }, 'Use one of: embedded, local'],
  [{ name: 'local', keepCluster: true }, '--keep-cluster has no effect on the local cluster. Add --cluster kind.'],
  [{ name: 'kind', kubernetesVersion: '1.34' }, 'Give all three parts'],
])('refuses %j', async (options, message) => {
  expect(await refusal(options)).toContain(message);
});

it('gives every lease of the embedded cluster a server of its own', async () => {
  const cluster = await startCluster({ name: 'embedded' });
  const [first, second] = [await lease(cluster, [definition()]), await lease(cluster)];
  await create(first.api, NODES, node('a'));
  expect(await names(first.api, `/apis/example.com/v1/namespaces/${first.namespace}/widgets`)).toEqual([]);
  expect([await names(first.api, NODES), await names(second.api, NODES)]).toEqual([['a'], []]);
});

describe('kubeconfig', () => {
  it('never falls back on the ambient context', async () => {
    vi.stubEnv('KUBECONFIG', put('ambient', kubeconfigFor({ url: `https://127.0.0.1:${await freePort()}` })));
    expect(await refusal({ name: 'kubeconfig' })).toContain('--kubeconfig FILE');
  });

  it('names what is wrong with the file, and quotes no secret', async () => {
    const about = (kubeconfig) => refusal({ name: 'kubeconfig', kubeconfig });
    expect(await about(join(scratch.path, 'absent'))).toContain('there is no file');
    expect(await about(put('empty', 'apiVersion: v1'))).toContain('no current context');
    expect(await about(put('broken', 'token: secret\n  x: ['))).toMatch(/^(?!.*secret).*broken: /s);
    const url = `https://127.0.0.1:${await freePort()}`;
    expect(await about(put('down', kubeconfigFor({ url })))).toContain(`${url} does not answer (connect ECONNREFUSED`);
  });
});

describe('local', () => {
  it('says which binary is missing, and how to get it', async () => {
    put('etcd', '');
    vi.stubEnv('KUBEBUILDER_ASSETS', scratch.path);
    const message = await refusal({ name: 'local' });
    expect(message).toMatch(/no kube-apiserver in KUBEBUILDER_ASSETS .*setup-envtest/);
    expect(await checkCluster({ name: 'local' })).toEqual({ name: 'local', usable: false, detail: message });
  });

  it('reports a port in use, and stops the other server', async () => {
    put('etcd', '#!/bin/sh\necho $$ >"$0.pid"\nexec /bin/sleep 600');
    put(
      'kube-apiserver',
      '#!/bin/sh\nuntil [ -s "${0%/*}/etcd.pid" ]; do :; done\necho "bind: address already in use"\nexit 1',
    );
    vi.stubEnv('KUBEBUILDER_ASSETS', scratch.path);
    expect(await refusal({ name: 'local' })).toMatch(/^kube-apiserver exited while starting \(exit code 1\).*its port/);
    expect(() => process.kill(Number(readFileSync(join(scratch.path, 'etcd.pid'))), 0)).toThrow('ESRCH');
  });

  it.skipIf(!hasBinaries())('gives one message for everything after etcd dies', async () => {
    put('etcd', `#!/bin/sh\necho $$ >"$0.pid"\nexec "${findBinary('etcd')}" "$@"`);
    put('kube-apiserver', `#!/bin/sh\nexec "${findBinary('kube-apiserver')}" "$@"`);
    vi.stubEnv('KUBEBUILDER_ASSETS', scratch.path);
    const cluster = await startCluster({ name: 'local' });
    const { api } = await lease(cluster);
    process.kill(Number(readFileSync(join(scratch.path, 'etcd.pid'))), 'SIGKILL');
    const [during, after] = [await get(api, NODES).catch(String), await lease(cluster).catch(String)];
    await cluster.stop();
    expect(during).toContain('etcd died (signal SIGKILL)');
    expect(after).toBe(during);
  });
});
