import { once } from 'node:events';
import { createServer } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { CoreV1Api, KubeConfig, KubernetesObjectApi, makeInformer } from '@kubernetes/client-node';
import { expect, onTestFinished, test } from 'vitest';
import { PODS, pod, startServer } from './testing/start-server.ts';

async function listen() {
  const { fetch } = startServer();
  const server = createServer(async (incoming, outgoing) => {
    const body = Buffer.concat(await incoming.toArray());
    const { method, headers } = incoming;
    const response = await fetch(incoming.url, { method, headers, body: body.length > 0 ? body : null });
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders();
    await pipeline(response.body, outgoing).catch(() => 'the client hung up');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const config = new KubeConfig();
  const cluster = { name: 'fake', server: `http://127.0.0.1:${server.address().port}`, skipTLSVerify: true };
  config.loadFromClusterAndUser(cluster, { name: 'anyone' });
  return config;
}

test('an informer follows what a typed client does', async () => {
  const config = await listen();
  const core = config.makeApiClient(CoreV1Api);
  const namespace = 'default';
  await core.createNamespacedPod({ namespace, body: pod('a') });
  const informer = makeInformer(config, PODS, () => core.listNamespacedPod({ namespace }));
  const seen = [];
  for (const verb of ['add', 'update', 'delete'])
    informer.on(verb, ({ metadata }) => seen.push(`${verb} ${metadata.name}`));
  await informer.start();
  onTestFinished(() => informer.stop());

  await core.createNamespacedPod({ namespace, body: pod('b') });
  await core.createNamespacedPodEviction({ namespace, name: 'a', body: { metadata: { name: 'a' } } });
  await expect.poll(() => seen, { timeout: 30_000 }).toEqual(['add a', 'add b', 'update a', 'update a', 'delete a']);
  await expect(core.readNamespacedPod({ namespace, name: 'a' })).rejects.toMatchObject({ code: 404 });
});

test('the generic client finds a resource through discovery', async () => {
  const objects = KubernetesObjectApi.makeApiClient(await listen());
  const node = { apiVersion: 'v1', kind: 'Node', metadata: { name: 'n' } };
  const first = await objects.create(node);
  expect((await objects.patch({ ...node, spec: { unschedulable: true } })).spec.unschedulable).toBe(true);
  await expect(objects.replace(first)).rejects.toMatchObject({ code: 409 });
});
