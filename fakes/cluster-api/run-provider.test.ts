import { describe, expect, test } from 'vitest';
import { createKubelet } from '../kubernetes/actors/kubelet.ts';
import { createKubernetes } from '../kubernetes/create-kubernetes.ts';
import { createObjectCache } from '../kubernetes/object-cache.ts';
import { createCapacity } from '../machines/capacity.ts';
import { createPlatformTasks } from '../platform-tasks.ts';
import { seededRandom } from '../random.ts';
import { createVirtualClock } from '../time/virtual-clock.ts';
import { machineDefinitions, providerDefinitions } from './definitions.ts';
import { kindsOf, poolOf } from './objects.ts';
import { runProvider } from './run-provider.ts';
import { writePool } from './write-pool.ts';

/** A pool in mid-rollout. `b` runs; `a` is newer, and yet to launch. */
async function setUp(version) {
  const clock = createVirtualClock();
  const random = seededRandom(1);
  const api = createKubernetes({ clock, random });
  for (const body of [...machineDefinitions(version), ...providerDefinitions(version)]) {
    await api.call({ method: 'POST', path: '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', body });
  }
  const objectCache = createObjectCache(api, 'default');
  const platformTasks = createPlatformTasks({ clock, random });
  const site = {
    clock,
    objectCache,
    platformTasks,
    version,
    poolOf,
    kubelet: createKubelet({ objectCache, platformTasks, clock }),
  };
  const machines = [
    { name: 'b', revision: 1, running: true },
    { name: 'a', revision: 2, running: false },
  ];
  const strategy = { maxSurge: 1, deletePolicy: 'Oldest' };
  const allowLaunch = platformTasks.stall({ stage: 'launch' });
  runProvider(site, createCapacity());
  await clock.run(writePool(site, { name: 'workers', replicas: 1, revision: 2, strategy, machines }));
  const kinds = kindsOf(version);
  const settle = () => clock.advance(1000);
  return {
    ...site,
    allowLaunch,
    settle,
    machines: objectCache.of(kinds.machines),
    servers: objectCache.of(kinds.servers),
  };
}

describe.each([
  ['v1beta1', { ready: true }],
  ['v1beta2', { initialization: { provisioned: true } }],
])('in %s', (version, up) => {
  test('machines are as old as their order says', async () => {
    const { machines } = await setUp(version);
    const [older, newer] = ['b', 'a'].map((name) => Date.parse(machines.get(name).metadata.creationTimestamp));
    expect(older).toBeLessThan(newer);
  });

  test('a server launches and then registers, and each can be stalled', async () => {
    const { servers, kubelet, platformTasks, allowLaunch, settle } = await setUp(version);
    const allowRegister = platformTasks.stall({ stage: 'register' });
    await settle();
    expect(servers.get('a').status).toBeUndefined();
    allowLaunch();
    await settle();
    expect(servers.get('a').status).toEqual(up);
    expect(kubelet.node('a')).toBeUndefined();
    allowRegister();
    await settle();
    expect(kubelet.node('a').spec.providerID).toBe(servers.get('a').spec.providerID);
  });

  test('a FakeMachine waits for the Machine that refers to it, whose name its Node then takes', async () => {
    const { servers, machines, kubelet, allowLaunch, settle } = await setUp(version);
    allowLaunch();
    await servers.create({ metadata: { name: 'clone' } });
    await settle();
    expect(servers.get('clone').status).toBeUndefined();
    await machines.create({ metadata: { name: 'c' }, spec: { infrastructureRef: { name: 'clone' } } });
    await settle();
    expect(kubelet.node('c').spec.providerID).toBe(servers.get('clone').spec.providerID);
  });

  test('a server ends only with its FakeMachine, and leaves a known Node to the controller', async () => {
    const { servers, machines, kubelet, platformTasks, settle } = await setUp(version);
    await machines.delete('b');
    await settle();
    expect(kubelet.isOff('b')).toBe(false);
    const allowRemoval = platformTasks.stall({ stage: 'node-removal' });
    await servers.delete('b');
    await settle();
    expect(kubelet.isOff('b')).toBe(true);
    expect(servers.get('b')).toBeDefined();
    allowRemoval();
    await settle();
    expect(servers.get('b')).toBeUndefined();
    expect(kubelet.node('b')).toBeDefined();
  });

  test('a Node that no Machine knows of goes with its server', async () => {
    const { servers, kubelet, allowLaunch, settle } = await setUp(version);
    allowLaunch();
    await settle();
    expect(kubelet.node('a')).toBeDefined();
    await servers.delete('a');
    await settle();
    expect(kubelet.node('a')).toBeUndefined();
  });
});
