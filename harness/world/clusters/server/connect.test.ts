import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { makeScratchDirectory } from '../../../system/processes/scratch-directory.ts';
import { startCluster } from '../start-cluster.ts';
import { hasBinaries } from '../testing/has-binaries.ts';
import { kubeconfigFor } from '../testing/kubeconfig-for.ts';
import { create, lease, NODES, names, node, pod, podsIn, statusOf } from '../testing/objects.ts';
import { connect } from './connect.ts';
import { createCredentials } from './credentials.ts';
import { startLocalControlPlane } from './start-local-control-plane.ts';

async function connectTo(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const connection = connect({ url: `http://127.0.0.1:${server.address().port}`, credentials: () => ({}) });
  onTestFinished(() => {
    connection.close();
    server.close();
  });
  return connection;
}

const throttle = (response, seconds, body = 'Too many requests') =>
  response.writeHead(429, { 'retry-after': seconds }).end(body);
const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));

describe('a connection', () => {
  it('sends a throttled request again, whole, and no sooner than it is told', async () => {
    const seen = [];
    const { api } = await connectTo(async (request, response) => {
      seen.push({ at: performance.now(), body: (await request.toArray()).join('') });
      if (seen.length === 1) throttle(response, '1');
      else response.end('{}');
    });
    expect(await statusOf(api, 'POST', NODES, { a: 1 })).toBe(200);
    expect(seen.map(({ body }) => body)).toEqual(['{"a":1}', '{"a":1}']);
    expect(seen[1].at - seen[0].at).toBeGreaterThan(990);
  });

  it("passes on a disruption budget's refusal, which is the controller's to handle", async () => {
    const refusal = JSON.stringify({ kind: 'Status', details: { causes: [{ reason: 'DisruptionBudget' }] } });
    const { api } = await connectTo((_, response) => throttle(response, '10', refusal));
    expect(await statusOf(api, 'POST', `${podsIn('a')}/a/eviction`, {})).toBe(429);
  });

  it('gives up with advice when the server would throttle it for too long', async () => {
    const { api } = await connectTo((_, response) => throttle(response, '3600'));
    const error = await statusOf(api, 'GET', NODES).catch((failure) => failure);
    // The command line prints no stack trace for an error that has a cause.
    expect(error).toMatchObject({ message: expect.stringMatching(/throttl.*--jobs/), cause: expect.anything() });
  });

  it('has at most 16 requests in flight, and does not count open watches', async () => {
    let [open, most] = [0, 0];
    const { api } = await connectTo((request, response) => {
      if (request.url.includes('watch')) return response.flushHeaders();
      most = Math.max(most, ++open);
      setTimeout(() => response.end(`${open--}`), 20);
    });
    await times(20, () => api.fetch(new Request(`http://cluster${NODES}?watch=1`)));
    await times(100, () => statusOf(api, 'GET', NODES));
    expect(most).toBeLessThanOrEqual(16);
  });
});

it.skipIf(!hasBinaries())('a fleet is made and removed on a server that throttles its administrator', async () => {
  const scratch = await makeScratchDirectory();
  onTestFinished(scratch.remove);
  const { certificate, files } = await createCredentials();
  await writeFile(join(scratch.path, 'client.crt'), certificate);
  const plane = await startLocalControlPlane({
    flags: [
      `--client-ca-file=${scratch.path}/client.crt`,
      '--enable-priority-and-fairness=true',
      '--max-requests-inflight=10',
      '--max-mutating-requests-inflight=10',
    ],
  });
  onTestFinished(plane.stop);
  // Like kubeadm's administrator, the certificate's user is not in system:masters, and so can be throttled.
  // Its priority level has a few seats and no queue.
  const flowControl = '/apis/flowcontrol.apiserver.k8s.io/v1';
  const metadata = { name: 'tight' };
  await create(plane.api, `${flowControl}/prioritylevelconfigurations`, {
    metadata,
    spec: {
      type: 'Limited',
      limited: { nominalConcurrencyShares: 100, borrowingLimitPercent: 0, limitResponse: { type: 'Reject' } },
    },
  });
  const resourceRules = [{ verbs: ['*'], apiGroups: ['*'], resources: ['*'], clusterScope: true, namespaces: ['*'] }];
  await create(plane.api, `${flowControl}/flowschemas`, {
    metadata,
    spec: {
      priorityLevelConfiguration: metadata,
      rules: [{ subjects: [{ kind: 'User', user: { name: 'scalesafe' } }], resourceRules }],
    },
  });
  const kubeconfig = join(scratch.path, 'kubeconfig');
  const user = { 'client-certificate-data': btoa(certificate), 'client-key-data': btoa(files['tls.key']) };
  await writeFile(kubeconfig, kubeconfigFor(plane, { ...user, token: undefined }));

  const cluster = await startCluster({ name: 'kubeconfig', kubeconfig });
  const { api, namespace, nodeSuffix, release } = await lease(cluster);
  await times(10, (index) => create(api, NODES, node(`n${index}${nodeSuffix}`)));
  await times(60, (index) => create(api, podsIn(namespace), pod(`p${index}`)));
  await release();
  await cluster.stop();

  const { body: metrics } = await plane.api.call({ method: 'GET', path: '/metrics' });
  expect(metrics).toMatch(/^apiserver_flowcontrol_rejected_requests_total\{flow_schema="tight"/m);
  expect([...(await names(plane.api, NODES)), ...(await names(plane.api, '/api/v1/pods'))]).toEqual([]);
  expect(await names(plane.api, '/api/v1/namespaces')).not.toContain(namespace);
});
