import { kindsOf, type Version } from '../../../../fakes/cluster-api/objects.ts';
import type { World } from '../platform.ts';
import { probeKind } from './probe-kind.ts';

/**
 * How long a set must stay silent to count as abstaining. It is well past the 10 s for which older releases wait on
 * their cache before they act regardless.
 */
const ABSTENTION_MS = 30_000;

/**
 * Probes the sets and deployments. A controller may safely refuse to touch a set while it knows its cache to be behind,
 * as v1.14 does. So during a lag, sets that stay silent are excused if the deployments answer again after the silence.
 */
export function probeOwners(world: World, version: Version) {
  const { platformTasks, clock } = world;
  const { sets, deployments } = kindsOf(version);
  const askSets = probeKind(world, sets, 'selector');
  const askDeployments = probeKind(world, deployments, 'selector');
  let excused = false;

  return async (lagging: boolean): Promise<() => boolean> => {
    excused &&= lagging;
    const setsAnswered = await askSets();
    let deploymentsAnswered = await askDeployments();
    async function run() {
      deploymentsAnswered = await askDeployments();
      excused = true;
    }
    const cancel = lagging
      ? clock.after(ABSTENTION_MS, () => platformTasks.schedule({ key: 'probe', run }))
      : undefined;
    return () => {
      const proven = deploymentsAnswered() && (excused || setsAnswered());
      if (proven) cancel?.();
      return proven;
    };
  };
}
