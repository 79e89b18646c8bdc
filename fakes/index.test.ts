import { getResponse } from 'msw';
import { expect, onTestFinished, test } from 'vitest';
import { fakeAws, fakeKubernetes, fakeRancher } from './index.ts';

function clientOf({ handlers, stop }) {
  onTestFinished(stop);
  return (url, init = {}) => getResponse(handlers, new Request(url, init));
}

test('with an origin, the handlers leave other hosts to other handlers', async () => {
  const send = clientOf(fakeKubernetes({ origin: 'https://cluster.test' }));
  expect((await send('https://cluster.test/api/v1/nodes')).status).toBe(200);
  expect(await send('https://other.test/api/v1/nodes')).toBeUndefined();
});

test('a group on AWS grows as far as capacity allows, and the rest of the way once there is more', async () => {
  const aws = fakeAws({ pools: { web: { size: 1 } } });
  const end = aws.limitCapacity(1);
  const body = 'Action=SetDesiredCapacity&Version=2011-01-01&AutoScalingGroupName=web&DesiredCapacity=3';
  await clientOf(aws)('https://autoscaling.test/', { method: 'POST', body });
  await expect.poll(() => aws.pool('web').machines.length, { timeout: 20_000 }).toBe(2);
  end();
  await expect.poll(() => aws.pool('web').machines.length, { timeout: 20_000 }).toBe(3);
});

test('Rancher removes the marked machine when its pool is lowered', async () => {
  const rancher = await fakeRancher({ pools: { web: { size: 3 } }, token: 'secret' });
  const send = clientOf(rancher);
  const headers = { authorization: 'Bearer secret', 'content-type': 'application/json-patch+json' };
  const add = (group, object, path, value) =>
    send(`https://rancher.test/apis/${group}/namespaces/fleet-default/${object}`, {
      method: 'PATCH',
      headers,
      body: JSON.stringify([{ op: 'add', path, value }]),
    });
  await add(
    'cluster.x-k8s.io/v1beta1',
    'machines/web-2',
    '/metadata/annotations/cluster.x-k8s.io~1delete-machine',
    'yes',
  );
  await add('provisioning.cattle.io/v1', 'clusters/demo', '/spec/rkeConfig/machinePools/0/quantity', 2);
  await expect
    .poll(() => rancher.pool('web').machines.map(({ name }) => name), { timeout: 20_000 })
    .toEqual(['web-1', 'web-3']);
});
