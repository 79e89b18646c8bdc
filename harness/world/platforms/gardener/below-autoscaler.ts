import { poolOf, type Scalable, SETS } from '../../../../fakes/gardener/objects.ts';
import { runManager } from '../../../../fakes/gardener/run-manager.ts';
import type { Vocabulary } from '../../../../fakes/gardener/vocabularies.ts';
import { writeMachine } from '../../../../fakes/gardener/write-pool.ts';
import type { ControlPlane, World } from '../platform.ts';
import { withoutRollouts } from '../without-rollouts.ts';
import { aroundMachineController } from './around-machine-controller.ts';

/** With an autoscaler alone under test, the harness plays machine-controller-manager as well as all that is around it. */
export function belowAutoscaler(world: World, vocabulary: Vocabulary): ControlPlane {
  runManager(world);
  return withoutRollouts<Scalable>(aroundMachineController({ ...world, features: [] }, vocabulary), {
    sets: world.objectCache.of<Scalable>(SETS),
    poolOf,
    addRunning: (set, name) => writeMachine(world, set, { name, running: true }),
  });
}
