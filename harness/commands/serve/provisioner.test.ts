import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serve } from './serve.ts';

test("a provisioner's pool is served as NodeClaims and instances", async () => {
  const stop = new AbortController();
  let served: Promise<void> | undefined;
  const { KUBECONFIG, AWS_ENDPOINT_URL } = await new Promise((onReady, reject) => {
    const options = { platform: 'karpenter', cluster: 'embedded', pool: { web: 2 }, signal: stop.signal };
    served = serve({ ...options, onReady, onEvent() {} }).catch(reject);
  });
  try {
    const { server } = JSON.parse(readFileSync(KUBECONFIG, 'utf8')).clusters[0].cluster;
    const claims = await (await fetch(`${server}/apis/karpenter.sh/v1/nodeclaims`)).json();
    const body = 'Action=DescribeInstances&Version=2016-11-15';
    const instances = await (await fetch(AWS_ENDPOINT_URL, { method: 'POST', body })).text();
    expect(claims.items).toHaveLength(2);
    for (const { status } of claims.items) expect(instances).toContain(status.providerID.split('/').at(-1));
  } finally {
    stop.abort();
    await served;
  }
});
