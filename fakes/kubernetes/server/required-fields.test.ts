import { expect, test } from 'vitest';
import { valueAt } from './json.ts';
import { BUILT_IN } from './kinds/built-in.ts';
import { sampleOf } from './testing/samples.ts';
import { PODS, pod, startServer } from './testing/start-server.ts';

// The official Python client throws on a reply that lacks any of these fields, and no writer has to send them.

const under = (parent, names) => names.split(' ').map((name) => `${parent}.${name}`);

const REQUIRED = {
  DaemonSet: under('status', 'currentNumberScheduled desiredNumberScheduled numberMisscheduled numberReady'),
  ReplicaSet: ['status.replicas'],
  ReplicationController: ['status.replicas'],
  StatefulSet: ['status.replicas'],
  PodDisruptionBudget: under('status', 'currentHealthy desiredHealthy disruptionsAllowed expectedPods'),
  VolumeAttachment: ['status.attached'],
  Node: under(
    'status.nodeInfo',
    'architecture bootID containerRuntimeVersion kernelVersion kubeProxyVersion kubeletVersion machineID ' +
      'operatingSystem osImage systemUUID',
  ),
};

test.each(Object.entries(REQUIRED))('a %s has the fields that generated clients require', async (kind, fields) => {
  const { post, get } = startServer();
  const { path, body } = sampleOf(BUILT_IN.find((type) => type.kind === kind));
  await post(path, body);
  const [listed] = (await get(path)).items;
  expect(fields.filter((field) => valueAt(listed, field) === undefined)).toEqual([]);
});

test('required fields are filled in inside lists, and writing the same again changes nothing', async () => {
  const { post, patch } = startServer();
  await post(PODS, pod('a'));
  const write = () => patch(`${PODS}/a/status`, { status: { containerStatuses: [{ name: 'main' }] } });
  const written = await write();
  expect(written.status.containerStatuses).toEqual([
    { name: 'main', ready: false, restartCount: 0, image: '', imageID: '' },
  ]);
  expect(await write()).toEqual(written);
});

test('/version has the fields that generated clients require', async () => {
  expect(Object.keys(await startServer().get('/version')).sort()).toEqual(
    'buildDate compiler gitCommit gitTreeState gitVersion goVersion major minor platform'.split(' '),
  );
});
