import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { freePort } from '../../system/processes/free-port.ts';
import { makeScratchDirectory } from '../../system/processes/scratch-directory.ts';
import { startProcess } from '../../system/processes/start-process.ts';
import { startMockEngine } from '../../system/processes/testing/start-mock-engine.ts';
import { checkCluster, startCluster } from './start-cluster.ts';
import { findBinary, hasBinaries } from './testing/has-binaries.ts';
import { create, lease, NODES, names, node } from './testing/objects.ts';

const ETCD = 'registry.k8s.io/etcd:3.6.5-0';
const API_SERVER = 'registry.k8s.io/kube-apiserver:v1.34.3';

/** Runs each container's command as a local process, with its files in a scratch folder and its ports on loopback. */
async function asProcesses() {
  const scratch = await makeScratchDirectory();
  onTestFinished(scratch.remove);
  const ports = { 6443: await freePort(), 2379: await freePort(), 2380: await freePort() };
  const relocate = (flag) =>
    flag
      .replace(/\b(6443|2379|2380)$/, (port) => ports[port])
      .replace('=0.0.0.0', '=127.0.0.1')
      .replace('=/', `=${scratch.path}/`);
  return async ({ config, copied }) => {
    for (const [path, text] of Object.entries(copied)) {
      mkdirSync(dirname(join(scratch.path, path)), { recursive: true });
      writeFileSync(join(scratch.path, path), text);
    }
    const command = [findBinary(config.Entrypoint[0]), ...config.Cmd.map(relocate)];
    const { stop } = await startProcess({ command, env: {}, onLine() {} });
    return { port: ports[6443], stop: () => stop(0) };
  };
}

describe('the testcontainers cluster, on a mock engine', () => {
  let engine;
  const start = (settings = {}) => startCluster({ name: 'testcontainers', ...settings });

  beforeAll(async () => {
    engine = await startMockEngine();
    engine.images = { [ETCD]: {}, [API_SERVER]: {} };
  });
  afterEach(() => expect(engine.containers.size).toBe(0));
  afterAll(() => engine.stop());

  it('is checked without pulling anything', async () => {
    expect(await checkCluster({ name: 'testcontainers', kubernetesVersion: '1.33.1' })).toMatchObject({
      usable: true,
      detail: `engine 0.0.0-mock; registry.k8s.io/kube-apiserver:v1.33.1 will be pulled; ${ETCD} is present`,
    });
  });

  it('names the flag for an image that cannot be had', async () => {
    await expect(start({ apiserverImage: 'absent:1' })).rejects.toThrow(/no image absent:1 .*--apiserver-image/);
  });

  it('removes a container into which the credentials cannot be copied', async () => {
    engine.images['read-only:1'] = { readOnly: true };
    await expect(start({ etcdImage: 'read-only:1' })).rejects.toThrow(/from read-only:1: .*read-only file system/);
  });

  it('quotes a server that exits while starting, and removes both containers', async () => {
    const port = await freePort();
    engine.run = async (container) => {
      if (container.config.Image === ETCD) return { port };
      container.exit(1);
      return { log: 'unknown flag\n' };
    };
    await expect(start()).rejects.toThrow(/kube-apiserver exited while starting \(exit code 1\).*\n {2}unknown flag/);
  });

  it.skipIf(!hasBinaries())('serves a run from two unprivileged containers that publish one port', async () => {
    engine.run = await asProcesses();
    const cluster = await start();
    try {
      const { api } = await lease(cluster);
      await create(api, NODES, node('a'));
      expect(await names(api, NODES)).toEqual(['a']);
      const [etcd, apiServer] = engine.containers.values();
      expect(etcd.config.HostConfig.PortBindings).toEqual({ '6443/tcp': [{ HostIp: '127.0.0.1', HostPort: '0' }] });
      expect(apiServer.config.HostConfig.NetworkMode).toBe(`container:${etcd.id}`);
      for (const { config } of [etcd, apiServer]) expect(config.HostConfig.CapDrop).toEqual(['ALL']);
    } finally {
      await cluster.stop();
    }
  });
});
