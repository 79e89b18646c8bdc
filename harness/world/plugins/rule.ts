import type { TestCloud } from './test-cloud.ts';

/** One rule of the interface. `check` throws, saying what it found, if the plugin breaks it. */
export interface Rule {
  name: string;
  says: string;
  check(testCloud: TestCloud): Promise<void>;
}

export function demand(holds: boolean, otherwise: string): asserts holds {
  if (!holds) throw new Error(otherwise);
}

/** The API may list more than the cloud has, such as unfilled slots, but nothing as running that is not. */
export async function showsTheCloud({ client, cloud, instances }: TestCloud, when: string, group = 'workers') {
  const seen = await client.read(group);
  const { desired, labelOnly } = cloud.group(group) ?? {};
  demand(
    labelOnly || seen.desired === desired,
    `${when}, the API gave the size ${seen.desired}, but it was ${desired}.`,
  );
  for (const { id, name, state } of instances(group)) {
    const [shown, again] = seen.instances.filter((one) => one.id === id);
    demand(!again, `${when}, the API listed ${name} twice.`);
    // Where servers are counted to find the size of a pool, an API may drop one as soon as its deletion is accepted.
    if (labelOnly && state === 'terminating') continue;
    demand(shown !== undefined, `${when}, the API did not list ${name} (${id}), which was ${state}.`);
    const right = state === 'terminating' || shown.running === (state === 'running');
    demand(right, `${when}, the API showed ${name} as ${shown.running ? '' : 'not '}running, but it was ${state}.`);
  }
  const phantom = seen.instances.find(({ id, running }) => running && !instances(group).some((one) => one.id === id));
  demand(!phantom, `${when}, the API showed ${phantom?.id} as running, but the group had no such instance.`);
}
