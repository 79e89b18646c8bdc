import { isClaimed } from '../gateway/proxy.ts';
import { FEATURE_RULES } from './feature-rules.ts';
import { OPERATION_RULES } from './operation-rules.ts';
import { ROUTING_RULES } from './routing-rules.ts';
import { demand, type Rule, showsTheCloud } from './rule.ts';
import type { TestCloud } from './test-cloud.ts';

async function resize({ client, cloud, waitUntilIdle }: TestCloud, size: number) {
  await client.resize('workers', size);
  const desired = cloud.group('workers')?.desired;
  demand(desired === size, `after a resize to ${size}, the group wanted ${desired}. Call cloud.update.`);
  await waitUntilIdle();
}

async function create({ client, instances, waitUntilIdle }: TestCloud) {
  const before = instances().map(({ id }) => id);
  const id = await client.create?.('workers');
  const added = instances().filter((one) => !before.includes(one.id));
  demand(added.length === 1, `a create added ${added.length} instances to the group. Call cloud.create once.`);
  demand(added[0]?.id === id, `a create gave the id ${id}, but the new instance was ${added[0]?.id}.`);
  await waitUntilIdle();
}

const hasAddress = ({ api, cloud }: TestCloud) =>
  Object.values(api.variables('http://127.0.0.1:45678', cloud.groups())).some((value) => value.includes('45678'));

async function whileHeld(testCloud: TestCloud, what: string, release: () => void, act: () => void) {
  act();
  await testCloud.waitUntilIdle();
  await showsTheCloud(testCloud, `While ${what}`);
  release();
  await testCloud.waitUntilIdle();
  await showsTheCloud(testCloud, `After ${what}`);
}

/** Each rule's check starts with the group `workers`, of three running instances, beside another group. */
export const RULES: Rule[] = [
  {
    name: 'address',
    says: 'A variable holds the address of the API, or its hosts are claimed.',
    async check(testCloud) {
      demand(
        hasAddress(testCloud) || !!testCloud.api.hosts?.length,
        'no variable uses the `url` that `variables` is given, and there are no `hosts`, so a controller would call the real API.',
      );
    },
  },
  {
    name: 'hosts',
    says: 'With hosts, each request goes to one of them or to that address, and is answered there.',
    async check(testCloud) {
      const { hosts = [] } = testCloud.api;
      if (hosts.length === 0) return;
      await showsTheCloud(testCloud, 'At the start');
      const isServed = (host: string) => isClaimed(hosts, host) || (host === '127.0.0.1' && hasAddress(testCloud));
      const stray = testCloud.requests.map(({ call }) => call.url.hostname).find((host) => !isServed(host));
      demand(stray !== '127.0.0.1', 'no variable holds the address, so the client must give `send` a whole URL.');
      demand(!stray, `the client called ${stray}, which a run would refuse. Add it to \`hosts\`.`);
    },
  },
  {
    name: 'identity',
    says: 'Each instance has a provider ID of its own, and keeps it.',
    async check({ api, cloud, instances, waitUntilIdle }) {
      const known = new Map<string, string>();
      function identifyAll(when: string) {
        const all = cloud.instances().map((instance) => ({ ...instance, ...api.identify(instance) }));
        const ids = all.map(({ providerId }) => providerId);
        demand(new Set(ids).size === ids.length, `several instances share one: ${ids.join(', ')}.`);
        for (const { id, name, providerId } of all) {
          demand((known.get(id) ?? providerId) === providerId, `${when}, \`identify\` gave two answers for ${name}.`);
          known.set(id, providerId);
        }
      }
      identifyAll('at the start');
      identifyAll('asked twice');
      cloud.vanish(`${instances()[0]?.id}`);
      cloud.update('workers', { desired: 4 });
      await waitUntilIdle();
      identifyAll('asked before and after an instance was replaced');
    },
  },
  {
    name: 'read',
    says: 'A read is named pool.read, and shows the group as it is, whoever changed it.',
    async check(testCloud) {
      await showsTheCloud(testCloud, 'At the start');
      demand(testCloud.names.has('pool.read'), 'no request of `client.read` is named pool.read.');
      testCloud.cloud.update('workers', { desired: 4 });
      await testCloud.waitUntilIdle();
      await showsTheCloud(testCloud, 'After somebody else raised the group');
    },
  },
  {
    name: 'resize',
    says: 'A resize sets the size, is named for its direction, and leaves the choice of a victim to the cloud.',
    async check(testCloud) {
      if (testCloud.features.includes('single-servers')) return;
      await resize(testCloud, 5);
      await resize(testCloud, 2);
      demand(!testCloud.names.has('machine.delete'), 'the handler picked who goes. Only lower `desired`.');
    },
  },
  {
    name: 'create',
    says: 'With single-servers, a create adds one instance, and its reply has the id.',
    async check(testCloud) {
      const { client, features, platformTasks } = testCloud;
      const declared = features.includes('single-servers');
      demand(declared === !!client.create, 'give the client `create` if, and only if, you declare single-servers.');
      if (!declared) return;
      const release = platformTasks.stall({ stage: 'launch' });
      await create(testCloud);
      await whileHeld(testCloud, 'the new server was starting', release, () => {});
    },
  },
  {
    name: 'remove',
    says: 'With targeted-delete, the named instance goes, and the size falls by one.',
    async check({ client, cloud, features, instances, waitUntilIdle }) {
      const declared = features.includes('targeted-delete');
      demand(declared === !!client.remove, 'give the client `remove` if, and only if, you declare targeted-delete.');
      const [first, chosen, last] = instances();
      if (!client.remove || !chosen) return;
      await client.remove(chosen);
      await waitUntilIdle();
      const left = `${instances().map(({ name }) => name)}`;
      demand(left === `${first?.name},${last?.name}`, `after the removal of ${chosen.name}, the group held ${left}.`);
      demand(cloud.group('workers')?.desired === 2, 'the size did not go from 3 to 2.');
    },
  },
  {
    name: 'several',
    says: 'A request that removes several instances names them all, and the size falls for each.',
    async check({ client, cloud, instances, waitUntilIdle }) {
      const [first, kept, last] = instances();
      if (!client.removeSeveral || !first || !last) return;
      await client.removeSeveral([first, last]);
      await waitUntilIdle();
      const left = `${instances().map(({ name }) => name)}`;
      demand(left === kept?.name, `after the removal of ${first.name} and ${last.name}, the group held ${left}.`);
      demand(cloud.group('workers')?.desired === 1, 'the size did not go from 3 to 1.');
    },
  },
  {
    name: 'stall',
    says: 'What a stall holds back, the API does not show as done.',
    async check(testCloud) {
      const { platformTasks, cloud } = testCloud;
      for (const [stage, desired] of [['reconcile', 4] as const, ['launch', 5] as const, ['terminate', 3] as const]) {
        const act = () => cloud.update('workers', { desired });
        await whileHeld(testCloud, `${stage} was stalled`, platformTasks.stall({ stage }), act);
      }
    },
  },
  {
    name: 'capacity',
    says: 'Without capacity a raise is accepted or a create fails, and nothing more runs.',
    async check(testCloud) {
      const release = testCloud.cloud.limit({ remaining: 1 });
      if (testCloud.client.create) {
        await create(testCloud);
        // The API may refuse this. A handler that throws instead has not expected cloud.create to give nothing.
        await testCloud.client.create('workers').catch((error) => {
          if (!/was refused with/.test(error.message)) throw error;
        });
      } else await resize(testCloud, 6);
      await whileHeld(testCloud, 'capacity was short', release, () => {});
    },
  },
  ...OPERATION_RULES,
  ...FEATURE_RULES,
  ...ROUTING_RULES,
  {
    name: 'refusal',
    says: 'Every status that a contract injects has an error reply.',
    async check({ api }) {
      const call = { method: 'GET', url: new URL('http://127.0.0.1/'), headers: new Headers(), body: '' };
      for (const status of [404, 409, 429, 500, 503, 504]) {
        const [first, second] = [api.refuse(status, call), api.refuse(status, call)];
        demand(
          first !== second,
          `\`refuse\` gave the same Response twice for ${status}, but one can be sent only once.`,
        );
      }
    },
  },
  {
    name: 'isolation',
    says: 'Runs that go on side by side share no state.',
    async check(testCloud) {
      await showsTheCloud(testCloud, 'At the start');
      const other = await testCloud.another();
      other.cloud.update('workers', { desired: 1 });
      await other.waitUntilIdle();
      await showsTheCloud(other, 'In a second run');
      await showsTheCloud(testCloud, 'In the first run, after a second had begun');
    },
  },
];
