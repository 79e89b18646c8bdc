import { readdirSync, readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { plan } from '../commands/run/plan.ts';
import { PATIENT, play, SERVER, scripted } from '../dev/testing/documents.ts';
import { formatJournal, parseJournal } from '../judge/journal-text.ts';
import { judge } from '../judge/judge.ts';
import { startCluster } from '../world/clusters/start-cluster.ts';
import { runContract } from './run-contract.ts';

afterEach(() => vi.unstubAllEnvs());

function everythingIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(`${parentPath}/${name}`, 'utf8')).join('\n');
}

test('no secret reaches a file, an event or the result, by any way that a controller has', async () => {
  const secrets = { DB_USER: 'dbadmin', DB_URL: 'postgres://dbadmin:qzpass<&>@db/x', A: 'qzone', B: 'qztwo' };
  for (const [name, value] of Object.entries(secrets)) vi.stubEnv(name, value);
  const script = `${SERVER}
    const { DB_URL, A, B } = process.env;
    const { items } = await (await fetch(server + '/api/v1/nodes')).json();
    const send = (path, method, body) => fetch(server + path, {
      method, body: JSON.stringify(body), headers: { 'content-type': 'application/' + (method === 'PATCH' ? 'merge-patch+json' : 'json') },
    });
    const node = '/api/v1/nodes/' + items.find(({ metadata }) => metadata.name.includes('idle')).metadata.name;
    await send(node, 'PATCH', { spec: { taints: [A, B].map((key) => ({ key, effect: 'NoSchedule' })) } });
    await send(node, 'PATCH', { metadata: { annotations: { [A]: '.'.repeat(196) + B } } });
    await send(node + '/status', 'PATCH', { status: { conditions: [{ type: A, status: 'True' }] } });
    await send('/api/v1/nodes/' + A, 'DELETE');
    await send('/api/v1/nodes', 'POST', { metadata: { name: B } });
    await send('/apis/' + A + '?at=' + encodeURIComponent(DB_URL), 'POST', '.'.repeat(1996) + A);
    console.log(DB_URL, DB_URL.replace(/[<&>]/g, (sign) => '\\\\u00' + sign.charCodeAt(0).toString(16)));
    console.log('.'.repeat(8189) + A);
    process.exitCode = 1;`;
  const rule = {
    always: "machines.idle.node.taints.all(key, key == 'ours')",
    because: 'No other taints.',
  };
  const streamed = [];
  const { at, ...result } = await play(
    { expect: [rule] },
    { onEvent: (_trial, event) => streamed.push(event) },
    scripted(script, { ...PATIENT, secrets: Object.keys(secrets) }),
  );
  expect(result.all('node.changed')[0].after.taints).toEqual(['[secret]', '[secret]#2']);
  expect(result.logText).toContain('[secret] [secret]\n');
  expect([result.verdict, judge(result).verdict]).toEqual(['fail', 'fail']);
  expect(result.message).toContain('[secret]');
  expect(streamed).toEqual(result.events);
  const shown = JSON.stringify(result) + everythingIn(at('out'));
  expect(shown.match(/.{0,80}(qzpass|qzone|qztwo|dbadmin|\.\.qz).{0,20}/g)).toBeNull();
});

test.each([
  ['from the environment', 'pa${x}ss${HOME}', false],
  ['from the environment, and nothing but a reference', '${HOME}', false],
  ['in the file', 'pa${x}ss${HOME}${POOL}', true],
])('a secret %s is not expanded', async (_name, secret, inFile) => {
  vi.stubEnv('KEY', secret);
  const script = `console.log([process.env.KEY, ...process.argv.slice(2)].map((text) => [...text].reverse().join('')).join())`;
  const file = { ...PATIENT, secrets: ['KEY'], ...(inFile && { env: { KEY: secret }, args: [secret] }) };
  const { message } = await play({}, {}, scripted(script, file));
  const reversed = [...secret].reverse().join('');
  expect(message.split('\n')[1]).toBe(inFile ? `${reversed},${reversed}` : reversed);
});

test("a secret in the file can stand for one of the run's variables", async () => {
  const script = 'console.log(process.env.KEY, process.env.KEY === process.env.KUBECONFIG)';
  const file = { ...PATIENT, secrets: ['KEY'], env: { KEY: '${KUBECONFIG}' } };
  expect((await play({}, {}, scripted(script, file))).message).toContain('\n[secret] true');
});

test.each([
  [{ contracts: ['stalled-platform'], platform: 'rancher', defect: 'decrement-on-retry' }, 'fail'],
  [{ contracts: ['late-launch'], platform: 'aws' }, 'pass'],
  [{ contracts: ['rollout-only-new'], platform: 'gardener' }, 'pass'],
])('short secrets change no verdict, live or from the journal: %j', async (options, verdict) => {
  const [trial] = await plan(options);
  const cluster = await startCluster({ name: 'embedded' });
  const secrets = ['workers', 'Running', 'autoscaler', 'daemon', 'grow', '-', ...'0123456789bcdfghjklmnpqrstvwxz'];
  const [first, ...others] = trial.controllers;
  const plain = await runContract(trial, { cluster, seed: 1 });
  const scrubbed = await runContract(
    { ...trial, controllers: [{ ...first, secrets }, ...others] },
    { cluster, seed: 1 },
  );
  await cluster.stop();
  const stored = judge(parseJournal(formatJournal(scrubbed.journal), 'journal'));
  const gist = (judgement) => [judgement.verdict, judgement.violations.map(({ seq, because }) => [seq, because])];
  expect(plain.judgement.verdict).toBe(verdict);
  expect([gist(scrubbed.judgement), gist(stored)]).toEqual([gist(plain.judgement), gist(plain.judgement)]);
});
