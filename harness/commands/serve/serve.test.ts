import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { ALICLOUD } from '../../world/plugins/testing/vendors.ts';
import { serve } from './serve.ts';

const COMMON = { cluster: 'embedded' as const, plugin: ALICLOUD, onEvent() {} };

test("serves a plugin's API, at the hosts that it claims", async () => {
  const stop = new AbortController();
  const variables = await new Promise((onReady, onError) => {
    const serving = serve({ ...COMMON, pool: { web: 2 }, signal: stop.signal, onReady }).catch(onError);
    onTestFinished(async () => void (await Promise.all([stop.abort(), serving])));
  });
  const { HTTP_PROXY, ACCESS_KEY_ID, SSL_CERT_FILE } = variables as Record<string, string>;
  const path = `http://ess.aliyuncs.com/?Action=DescribeScalingGroups&AccessKeyId=${ACCESS_KEY_ID}`;
  const [reply] = await once(request(`${HTTP_PROXY}`, { path }).end(), 'response');
  const { ScalingGroups } = JSON.parse((await reply.toArray()).join(''));
  expect(ScalingGroups.ScalingGroup).toMatchObject([{ ScalingGroupId: 'web', DesiredCapacity: 2 }]);
  expect(readFileSync(`${SSL_CERT_FILE}`, 'utf8')).toMatch(
    /^-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----\s*$/,
  );
});

test.each([
  [{ platform: 'aws' }, 'not both'],
  [{ plugin: 'none.mjs' }, 'none.mjs: there is no such file'],
])('%j is bad usage', (options, words) =>
  expect(serve({ ...COMMON, ...options, signal: AbortSignal.abort(), onReady() {} })).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringContaining(words),
  }),
);
