import { getResponse, HttpResponse, http, passthrough } from 'msw';
import { describe, expect, test } from 'vitest';
import { plan } from '../../commands/run/plan.ts';
import { runContract } from '../../runner/run-contract.ts';
import { start } from '../clusters/embedded.ts';
import { aws, awsCloud } from '../platforms/aws/aws.ts';
import { fromCloud } from '../platforms/cloud-platform.ts';
import { pluginPlatform } from './plugin-platform.ts';
import { altered } from './testing/example.ts';

// The AWS platform stands in for a plugin here, because the reference speaks to it and so can run on virtual time.
async function play(contract, platform, { defect = undefined, real = false } = {}) {
  const [trial] = await plan({ contracts: [contract], platform: 'aws', defect });
  // A second pool gives a plugin a wrong group to name.
  const pools = {
    spare: { ...trial.contract.given.pools.workers, min: 0, max: 0, desired: 0, machines: [] },
    ...trial.contract.given.pools,
  };
  const withSpare = { ...trial.contract, given: { ...trial.contract.given, pools } };
  return runContract({ ...trial, contract: withSpare, platform }, { cluster: { ...(await start()), real }, seed: 1 });
}

/** AWS, without what only a built-in cloud may return. */
const awsPlugin = {
  ...awsCloud,
  serve(context) {
    const { readFrom: _, answer: __, ...api } = awsCloud.serve(context);
    const name = (call) => {
      const { instances: _, ...naming } = api.name(call);
      return naming;
    };
    // The built-in cloud refuses with a stand-in for a Response, whose clone is a real one.
    return { ...api, name, refuse: (status, call) => api.refuse(status, call).clone() };
  },
};

const guarded = (change, fields) => pluginPlatform(altered(awsPlugin, change, fields));
const answering = (resolver) => () => ({ handlers: [http.all('*', resolver)] });
const renaming = (summary, changes) => (api) => ({
  name: (call) => (api.name(call).summary === summary ? { ...api.name(call), ...changes } : api.name(call)),
});
/** Does something of its own before each answer. */
const meddling = (work) => (api, context) =>
  answering(({ request }) => {
    work(context.cloud);
    return getResponse(api.handlers, request);
  })();
const boom = () => {
  throw new Error('boom');
};

async function expectError(platform, words, contract = 'idempotent-delete/healthy', options = {}) {
  const { judgement } = await play(contract, platform, options);
  expect(judgement).toMatchObject({ verdict: 'error', message: expect.stringContaining('the plugin vendor.mjs') });
  expect(judgement.message).toContain(words);
}

describe('a sound plugin', () => {
  test.each(['lost-response[timeout]', 'stops-at-limits', 'late-launch', 'scale-in-protection'])(
    'gives the journal of the same platform unguarded: %s',
    async (contract) => {
      const [watched, plain] = [await play(contract, guarded()), await play(contract, aws)];
      const changes = ({ journal }) =>
        journal.events.filter(({ request }) => !request).map(({ type, time }) => [type, time]);
      expect(watched.judgement.verdict, watched.judgement.message).toBe('pass');
      expect(changes(watched)).toEqual(changes(plain));
    },
  );
});

describe('a plugin that throws or returns nonsense is an error', () => {
  test.each([
    ['starting: boom', boom],
    ['handlers.0: expected an msw handler', () => ({ handlers: [() => {}] })],
    ['Unrecognized key: "handler"', () => ({ handler: [] })],
    ['answering POST /: boom', answering(boom)],
    ['answering POST /: boom', answering(async () => boom())],
    ['expected a Response', answering(() => ({ status: 200 }))],
    ['only a contract may drop a connection', answering(() => HttpResponse.error())],
    ['no server to pass a request through to', answering(() => passthrough())],
    ['naming POST /: boom', () => ({ name: boom })],
    ['is a promise', () => ({ name: async () => ({ names: ['read'] }) })],
    ['names.0', () => ({ name: () => ({ names: ['pool.shrink'] }) })],
    ['not both', () => ({ name: () => ({ names: ['pool.read', 'write'] }) })],
    ['providerId', () => ({ identify: () => ({}) })],
    ['one that the harness sets', () => ({ variables: () => ({ KUBECONFIG: '/etc/admin.conf' }) })],
    ['handling a change of the cloud: boom', (_, { cloud }) => cloud.subscribe(boom)],
    ['a group is read-only', meddling((cloud) => Object.assign(cloud.group('workers'), { desired: 9 }))],
    ['cloud.update is not valid', meddling((cloud) => cloud.update('workers', { desired: '3' }))],
    ['the cloud has no instance i-0', meddling((cloud) => cloud.terminate('i-0', { decrement: true }))],
  ])('%s', (words, change) => expectError(guarded(change), words));

  test('a refusal that reports success', () =>
    expectError(
      guarded(() => ({ refuse: () => new Response('') })),
      'refusing with 409',
      'rejected-write[conflict]',
    ));

  test.each([
    ['a handler', () => new Promise(() => {})],
    ['a body', () => new Response(new ReadableStream())],
  ])('%s that never ends', (_, resolver) =>
    expectError(guarded(answering(resolver), { patienceMs: 100 }), 'did not finish', undefined, { real: true }),
  );
});

describe('a misnamed request earns no pass', () => {
  test.each([
    ['launch-during-write', 'SetDesiredCapacity', { names: ['pool.write'] }, 'Have `name` return pool.raise'],
    ['launch-during-write', 'SetDesiredCapacity', { group: 'spare' }, 'but is named for spare'],
    ['launch-during-write', 'SetDesiredCapacity', { group: undefined }, 'but is named for no group'],
    ['late-launch', 'DescribeAutoScalingGroups', { names: ['read'] }, 'Have `name` return pool.read'],
  ])('%s, with %s as %j', async (contract, summary, changes, words) => {
    const options = { defect: 'stale-placeholder-count' };
    const plugin = altered(awsPlugin, renaming(summary, changes));
    const unguarded = await play(contract, fromCloud(plugin.definition), options);
    expect(unguarded.judgement.notes.join()).toContain('the contract went on without it');
    await expectError(pluginPlatform(plugin), words, contract, options);
  });

  const REMOVAL = 'TerminateInstanceInAutoScalingGroup';
  test.each([
    [REMOVAL, { names: ['machine.delete'] }, 'lowered workers, but it is named machine.delete'],
    [REMOVAL, { names: ['pool.lower'] }, 'terminated idle, but it is named pool.lower'],
    [REMOVAL, { names: ['read'] }, 'but it is named read'],
    [REMOVAL, { instance: undefined }, 'is named for no instance'],
    ['DescribeAutoScalingGroups', { names: ['pool.lower'] }, 'succeeded, but lowered nothing'],
  ])('%s as %j', (summary, changes, words) => expectError(guarded(renaming(summary, changes)), words));

  test('even if the plugin catches everything', () => {
    const sly = meddling((cloud) => {
      try {
        cloud.update('workers', { desired: 9 });
      } catch {}
    });
    return expectError(guarded(sly), 'raised workers');
  });

  test('a change that no request asked for', () => {
    const eager = (_, { cloud }) =>
      cloud.subscribe(({ type }) => type === 'gone' && cloud.update('workers', { desired: 9 }));
    return expectError(guarded(eager), 'only a handler may change workers');
  });

  test.each([
    ['targeted-delete', 'healthy'],
    ['async-launch', 'stops-at-limits'],
    ['scale-in-protection', 'no-capacity'],
  ])('the feature %s cannot be left out to dodge its contracts', (needed, contract) =>
    expectError(
      guarded(undefined, { features: awsCloud.features.filter((one) => one !== needed) }),
      `has the feature ${needed}. Declare it`,
      contract,
    ),
  );
});
