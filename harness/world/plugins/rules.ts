import { OPERATION_RULES } from './operation-rules.ts';
import type { TestCloud } from './test-cloud.ts';

/** One rule of the interface. `check` throws, saying what it found, if the plugin breaks it. */
export interface Rule {
  name: string;
  says: string;
  check(testCloud: TestCloud): Promise<void>;
}

function demand(holds: boolean, otherwise: string): asserts holds {
  if (!holds) throw new Error(otherwise);
}

/** The API may list more than the cloud has, such as unfilled slots, but nothing as running that is not. */
async function showsTheCloud({ client, cloud, instances }: TestCloud, when: string) {
  const seen = await client.read('workers');
  const desired = cloud.group('workers')?.desired;
  demand(seen.desired === desired, `${when}, the API gave the size ${seen.desired}, but it was ${desired}.`);
  for (const { id, name, state } of instances()) {
    const shown = seen.instances.find((one) => one.id === id);
    demand(shown !== undefined, `${when}, the API did not list ${name} (${id}), which was ${state}.`);
    const right = state === 'terminating' || shown.running === (state === 'running');
    demand(right, `${when}, the API showed ${name} as ${shown.running ? '' : 'not '}running, but it was ${state}.`);
  }
  const phantom = seen.instances.find(({ id, running }) => running && !instances().some((one) => one.id === id));
  demand(!phantom, `${when}, the API showed ${phantom?.id} as running, but the group had no such instance.`);
}

async function resize({ client, cloud, waitUntilIdle }: TestCloud, size: number) {
  await client.resize('workers', size);
  const desired = cloud.group('workers')?.desired;
  demand(desired === size, `after a resize to ${size}, the group wanted ${desired}. Call cloud.update.`);
  await waitUntilIdle();
}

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
    says: 'A variable holds the address of the API.',
    async check({ api }) {
      const values = Object.values(api.variables('http://127.0.0.1:45678'));
      const found = values.some((value) => value.includes('45678'));
      demand(found, 'no variable uses the `url` that `variables` is given, so a controller would call the real API.');
    },
  },
  {
    name: 'identity',
    says: 'Each instance has a provider ID of its own, and keeps it.',
    async check({ api, instances }) {
      const ids = () => instances().map((instance) => api.identify(instance).providerId);
      const first = ids();
      demand(new Set(first).size === first.length, `several instances share one: ${first.join(', ')}.`);
      demand(`${ids()}` === `${first}`, 'asked twice, `identify` gave two answers.');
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
      await resize(testCloud, 5);
      await resize(testCloud, 2);
      demand(!testCloud.names.has('machine.delete'), 'the handler picked who goes. Only lower `desired`.');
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
    says: 'Without capacity a raise is accepted, and nothing more runs.',
    async check(testCloud) {
      const release = testCloud.cloud.limit({ remaining: 1 });
      await resize(testCloud, 6);
      await whileHeld(testCloud, 'capacity was short', release, () => {});
    },
  },
  ...OPERATION_RULES,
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
