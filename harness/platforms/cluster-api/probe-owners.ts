import { kindsOf, type Version } from '../../../fakes/cluster-api/objects.ts';
import { probeStatus } from '../machine-api.ts';
import type { World } from '../platform.ts';

/** Well past the 10 s for which older releases wait on their cache before they act regardless. */
const ABSTENTION_MS = 30_000;

/**
 * Probes the sets and deployments. A controller may safely refuse to touch a set while it knows its cache to be behind,
 * as v1.14 does. So during a lag, sets that stay silent are excused if the deployments answer again after the silence.
 */
export function probeOwners({ mirror, backstage, clock }: World, version: Version) {
  const { sets, deployments } = kindsOf(version);
  // v1.14 writes no status when `observedGeneration` is all that differs. It works the selector out in every turn.
  const probe = (kind: typeof sets) => probeStatus([mirror.of(kind)], { selector: null });
  let excused = false;

  return async (lagging: boolean): Promise<() => boolean> => {
    excused &&= lagging;
    const setsAnswered = await probe(sets);
    let deploymentsAnswered = await probe(deployments);
    async function run() {
      deploymentsAnswered = await probe(deployments);
      excused = true;
    }
    const cancel = lagging ? clock.after(ABSTENTION_MS, () => backstage.schedule({ key: 'probe', run })) : undefined;
    return () => {
      const proven = deploymentsAnswered() && (excused || setsAnswered());
      if (proven) cancel?.();
      return proven;
    };
  };
}
