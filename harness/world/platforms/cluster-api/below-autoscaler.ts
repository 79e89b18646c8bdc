import { kindsOf, type Scalable, type Version } from '../../../../fakes/cluster-api/objects.ts';
import { runManager } from '../../../../fakes/cluster-api/run-manager.ts';
import type { Site } from '../../../../fakes/cluster-api/site.ts';
import { writeMachine } from '../../../../fakes/cluster-api/write-pool.ts';
import type { ControlPlane, World } from '../platform.ts';
import { withoutRollouts } from '../without-rollouts.ts';
import { aroundMachineController, siteOf } from './around-machine-controller.ts';

/** With an autoscaler alone under test, the harness plays the manager as well as all that is around it. */
export async function belowAutoscaler(world: World, version: Version): Promise<ControlPlane> {
  const site = siteOf(world, version);
  runManager(site);
  return withoutRollouts(await aroundMachineController(world, version), setsOf(site));
}

export const setsOf = (site: Site) => ({
  sets: site.objectCache.of<Scalable>(kindsOf(site.version).sets),
  poolOf: site.poolOf,
  addRunning: (set: Scalable, name: string) => writeMachine(site, set, { name, running: true }),
});
