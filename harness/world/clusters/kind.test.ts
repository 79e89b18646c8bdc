import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { OWNER } from '../../system/processes/owner.ts';
import { makeScratchDirectory } from '../../system/processes/scratch-directory.ts';
import { startLocalControlPlane } from './server/start-local-control-plane.ts';
import { checkCluster, startCluster } from './start-cluster.ts';
import { hasBinaries } from './testing/has-binaries.ts';
import { kubeconfigFor } from './testing/kubeconfig-for.ts';
import { lease, names } from './testing/objects.ts';

const TEMPORARY = `scalesafe-tmp-${OWNER}`;
let state;
const put = (name, text = '') => writeFileSync(join(state.path, name), text);
const clusters = () => readdirSync(join(state.path, 'clusters'));
const changes = () => readFileSync(join(state.path, 'calls'), 'utf8').match(/^(create|delete).*/gm) ?? [];
const start = (settings = {}, signal?) => startCluster({ name: 'kind', ...settings }, signal);

beforeEach(async () => {
  state = await makeScratchDirectory();
  mkdirSync(join(state.path, 'clusters'));
  vi.stubEnv('STAND_IN', state.path);
  vi.stubEnv('PATH', `${import.meta.dirname}/testing:${process.env.PATH}`);
});
afterEach(() => {
  vi.unstubAllEnvs();
  return state.remove();
});

describe('a kind cluster that cannot be had', () => {
  it('says how to install kind', async () => {
    vi.stubEnv('PATH', state.path);
    await expect(start()).rejects.toThrow('There is no kind on PATH. Install it');
  });

  it('says that the engine is missing, and so does the check', async () => {
    expect(await checkCluster({ name: 'kind' })).toMatchObject({ usable: true });
    put('no-engine');
    await expect(start()).rejects.toThrow(/container engine is running.*\n.*failed to list/);
    expect(await checkCluster({ name: 'kind' })).toMatchObject({ usable: false });
  });

  it('does not take a mistyped name for a new cluster', async () => {
    put('clusters/dev');
    await expect(start({ kindName: 'deb' })).rejects.toThrow('no kind cluster "deb" (there is: dev)');
    expect(changes()).toEqual([]);
  });

  it('deletes what a failed creation left, even when asked to keep it', async () => {
    put('no-image');
    await expect(start({ keepCluster: true })).rejects.toThrow(/--kind-image.*\n.*failed to pull/);
    expect(clusters()).toEqual([]);
  });

  it("shows kind's own error and its cause, not the trace that follows", async () => {
    const error = 'ERROR: failed to create cluster: failed to init node with kubeadm';
    const cause = 'error execution phase wait-control-plane: the kubelet is not healthy';
    const trace = Array.from({ length: 9 }, (_, depth) => `main.step${depth}\n\tmain.go:${depth}`);
    put(
      'output',
      ['Creating cluster', error, 'Command Output: I1225 loading', 'I1225 more', cause, ...trace].join('\n'),
    );
    const { message } = await start().catch((failure) => failure);
    expect(message.split('\n  ').slice(1)).toEqual([error, 'Command Output: I1225 loading', cause]);
  });

  it('shows the last lines when kind reports no error of its own', async () => {
    put('output', 'panic: out of memory');
    await expect(start()).rejects.toThrow('panic: out of memory');
  });

  it('creates nothing when the config cannot be read, and the check says so', async () => {
    const kindConfig = join(state.path, 'absent.yaml');
    await expect(start({ kindConfig })).rejects.toThrow(`--kind-config: cannot read ${kindConfig}`);
    expect(await checkCluster({ name: 'kind', kindConfig })).toMatchObject({ usable: false });
    expect(clusters()).toEqual([]);
  });

  it('deletes what an interrupted creation left', async () => {
    put('hang');
    const abort = new AbortController();
    const starting = start({}, abort.signal);
    await expect.poll(clusters, { timeout: 30_000 }).toEqual([TEMPORARY]);
    abort.abort();
    await expect(starting).rejects.toThrow('aborted');
    expect(clusters()).toEqual([]);
  });
});

describe.skipIf(!hasBinaries())('a kind cluster', () => {
  let plane;
  beforeAll(async () => {
    plane = await startLocalControlPlane();
  });
  afterAll(() => plane?.stop());
  beforeEach(() => put('kubeconfig', kubeconfigFor(plane)));

  it("is created and deleted, with those of killed runs and nobody else's", async () => {
    const others = ['dev', 'scalesafe', `scalesafe-tmp-${OWNER.replace(/\d+$/, process.ppid)}`, 'scalesafe-tmp-far-1'];
    for (const name of [...others, `scalesafe-tmp-${OWNER.replace(/\d+$/, '99999999')}`]) put(`clusters/${name}`);
    put('config.yaml', 'kind: Cluster');
    const kindConfig = join(state.path, 'config.yaml');
    const cluster = await start({ kubernetesVersion: '1.33.1', kindConfig });
    expect(clusters()).toEqual([...others, TEMPORARY].sort());
    await cluster.stop();
    expect(clusters()).toEqual(others.sort());
    expect(changes()[1]).toContain('--image kindest/node:v1.33.1');
    expect(changes()[1]).toContain(`--config ${kindConfig}`);
    for (const call of changes()) expect(existsSync(/--kubeconfig (\S+)/.exec(call)[1])).toBe(false);
  });

  it('is kept on request, then reused by name and left clean', async () => {
    await (await start({ kindName: 'dev', keepCluster: true })).stop();
    const cluster = await start({ kindName: 'dev' });
    const { namespace } = await lease(cluster);
    await cluster.stop();
    expect(changes()).toEqual([expect.stringMatching(/^create cluster --name dev /)]);
    expect(await names(plane.api, '/api/v1/namespaces')).not.toContain(namespace);
  });
});
