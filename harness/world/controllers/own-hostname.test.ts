import { expect, test } from 'vitest';
import { withOwnHostname } from './own-hostname.ts';

const LEASE = 'http://cluster/apis/coordination.k8s.io/v1/namespaces/demo/leases/box';

test.each([
  ['JSON', (holder) => JSON.stringify({ metadata: { name: 'box' }, spec: { holderIdentity: holder } })],
  ['protobuf', (holder) => `k8s\0\x12\x07\n\x03${holder}\x10\x0f`],
])('in %s, only the replica that wrote a Lease under the host name reads it back as its own', async (_, leaseOf) => {
  let stored = '';
  const cluster = async (request) => {
    if (request.method === 'PUT') stored = await request.text();
    return new Response(stored);
  };
  const [first, second] = ['autoscaler-1', 'autoscaler-2'].map((name) => withOwnHostname(cluster, name, 'box'));
  await first(new Request(LEASE, { method: 'PUT', body: leaseOf('box') }));
  const read = async (handler) => (await handler(new Request(LEASE))).text();
  expect([await read(first), await read(second)]).toEqual([leaseOf('box'), leaseOf('r-1')]);
});
