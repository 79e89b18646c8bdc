import { isDeepStrictEqual } from 'node:util';
import type { Instance, NodeTemplate } from '../../../fakes/cloud/cloud.ts';
import { demand, type Rule, showsTheCloud } from './rule.ts';
import type { TestCloud } from './test-cloud.ts';

/** This differs in every field from the template that the other groups have. */
const TEMPLATE: NodeTemplate = {
  cpu: 8,
  memoryMi: 32_768,
  labels: { 'example.com/tier': 'batch' },
  taints: [{ key: 'example.com/gpu', value: 'yes', effect: 'NoSchedule' }],
};

async function showsTheTemplate({ client }: TestCloud, group: string) {
  const shown = await client.template?.(group);
  for (const [key, given] of Object.entries(shown ?? {})) {
    const real = TEMPLATE[key as keyof NodeTemplate];
    demand(
      given === undefined || isDeepStrictEqual(given, real),
      `the API gave an empty group the ${key} ${JSON.stringify(given)}, not ${JSON.stringify(real)}. Pass \`group.template\` on.`,
    );
  }
}

/** Where the client cannot, the operator does it, so that a resize is still tried on a protected instance. */
async function setProtection({ client, cloud, instances }: TestCloud, instance: Instance, on: boolean) {
  if (!client.protect) return cloud.protect(instance.id, on);
  await client.protect(instance, on);
  const shielded = `${instances().flatMap((one) => (one.protected ? one.name : []))}`;
  demand(
    shielded === (on ? instance.name : ''),
    `after a request to ${on ? 'protect' : 'unprotect'} ${instance.name}, the protected instances were ${shielded || 'none'}. Call cloud.protect.`,
  );
}

/** Reads the group `workers`, and counts the requests that this takes. */
async function requestsToRead({ client, requests }: TestCloud): Promise<number> {
  const earlier = requests.length;
  // A client that reads only the first page may not find its group there.
  await client.read('workers').catch(() => {});
  return requests.length - earlier;
}

/** These rules check what only some APIs can do. A client need not have the functions that take them further. */
export const FEATURE_RULES: Rule[] = [
  {
    name: 'empty',
    says: 'With scale-from-zero, an empty group is shown with its template, and can be raised.',
    async check(testCloud) {
      const { client, cloud, features, instances, waitUntilIdle } = testCloud;
      if (!features.includes('scale-from-zero')) return;
      const labelOnly = features.includes('single-servers');
      cloud.addGroup('empty', { min: 0, max: 10, desired: 0, protectNew: false, labelOnly, template: TEMPLATE });
      await showsTheCloud(testCloud, 'While a group was empty', 'empty');
      await showsTheTemplate(testCloud, 'empty');
      await (client.create ? client.create('empty') : client.resize('empty', 1));
      await waitUntilIdle();
      const { length } = instances('empty');
      demand(length === 1, `after a raise of an empty group by one, it had ${length} instances.`);
      await showsTheCloud(testCloud, 'After an empty group was raised', 'empty');
    },
  },
  {
    name: 'protection',
    says: 'With scale-in-protection, a request shields just the instance that it names, until another lifts that.',
    async check(testCloud) {
      const { client, cloud, features, instances, waitUntilIdle } = testCloud;
      const [, chosen] = instances();
      if (!chosen || !(client.protect || features.includes('scale-in-protection'))) return;
      await setProtection(testCloud, chosen, true);
      if (!features.includes('single-servers')) {
        await client.resize('workers', 1);
        await waitUntilIdle();
        demand(
          cloud.instance(chosen.id)?.state === 'running',
          `a lowered size took ${chosen.name}, which was protected.`,
        );
      }
      await showsTheCloud(testCloud, 'While an instance was protected');
      await setProtection(testCloud, { ...chosen, protected: true }, false);
    },
  },
  {
    name: 'page',
    says: 'With page, a client that follows short pages sees each instance once, and they can be made whole again.',
    async check(testCloud) {
      if (!testCloud.api.page) return;
      // A client may log in with its first read.
      await requestsToRead(testCloud);
      const whole = await requestsToRead(testCloud);
      const restore = testCloud.api.page(1);
      if ((await requestsToRead(testCloud)) > whole) await showsTheCloud(testCloud, 'While pages were short');
      restore();
      await showsTheCloud(testCloud, 'After pages were made whole again');
      demand((await requestsToRead(testCloud)) <= whole, 'pages stayed short. `page` must return what undoes it.');
    },
  },
];
