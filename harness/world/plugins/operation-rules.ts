import { OPERATION_LAG_MS, type Operation } from '../../../fakes/cloud/operations.ts';
import type { TestCloud } from './test-cloud.ts';

/** Sends a request that must begin an operation, and follows that operation through a stall to the given end. */
async function follow(testCloud: TestCloud, send: () => Promise<unknown>, action: string, end: Operation['state']) {
  const { client, cloud, platformTasks, waitUntilIdle } = testCloud;
  const begun: Operation[] = [];
  cloud.onOperation((operation) => operation.state === 'running' && begun.push(operation));
  const release = platformTasks.stall({ stage: 'operation' });
  const reply = await send();
  if (begun[0]?.action !== action)
    throw new Error(`a ${action} began no operation. Call cloud.operate('${action}', ...).`);

  async function shows(state: Operation['state']) {
    await waitUntilIdle();
    platformTasks.age(OPERATION_LAG_MS);
    await waitUntilIdle();
    const actual = cloud.operation(`${begun[0]?.id}`)?.state;
    if (actual !== state)
      throw new Error(`a ${action} that should be ${state} was ${actual}. Make its changes inside cloud.operate.`);
    const shown = await client.operation?.(reply);
    if (shown !== state) throw new Error(`the API showed a ${action} as ${shown}, but it was ${state}.`);
  }
  await shows('running');
  release();
  await shows(end);
}

/** A batch that began no `delete` would be out of reach of every contract in which deletes fail. */
async function failsForSeveral({ client, cloud, platformTasks, instances, waitUntilIdle }: TestCloud) {
  const victims = instances().slice(1);
  const spared = new Set<string | undefined>();
  cloud.onOperation(({ action }, subjects) => {
    for (const { machine, doomed } of subjects) if (action === 'delete' && doomed) spared.add(machine);
  });
  await client.removeSeveral?.(victims);
  const missed = victims.find(({ name }) => !spared.has(name));
  if (missed)
    throw new Error(`a delete of several began no operation for ${missed.name}. Call cloud.operate('delete', ...).`);
  await waitUntilIdle();
  platformTasks.age(OPERATION_LAG_MS);
  await waitUntilIdle();
}

export const OPERATION_RULES = [
  {
    name: 'operations',
    says: 'With operations, a delete begins one, which the API shows as it is. One that fails changes nothing.',
    async check(testCloud: TestCloud) {
      const { client, cloud, features, instances, names } = testCloud;
      if (features.includes('operations') !== !!client.operation)
        throw new Error('give the client `operation` if, and only if, you declare operations.');
      const [victim] = instances();
      if (!client.operation || !victim) return;
      const { remove } = client;
      const action = remove ? 'delete' : 'resize';
      const send = () => (remove ? remove(victim) : client.resize('workers', 2));
      const sizes = () => `${instances().length} instances and the size ${cloud.group('workers')?.desired}`;
      const before = sizes();

      const endFault = cloud.failOperations({ dooms: () => true, onFailure() {} });
      await follow(testCloud, send, action, 'failed');
      if (sizes() !== before)
        throw new Error(`a failed ${action} left ${sizes()}. Make all its changes inside cloud.operate.`);
      if (client.removeSeveral) await failsForSeveral(testCloud);
      endFault();
      const seen = await client.read('workers');
      if (!seen.instances.some(({ id, running }) => id === victim.id && running))
        throw new Error(`after a failed ${action}, the API did not show ${victim.name} as running.`);
      if (!names.has('operation.read')) throw new Error('no request of `client.operation` is named operation.read.');

      await follow(testCloud, send, action, 'succeeded');
      if (instances().length !== 2) throw new Error(`a ${action} that succeeded left ${sizes()}.`);
    },
  },
];
