import {
  DEPLOYMENTS,
  MACHINES,
  type Machine,
  phaseOf,
  poolOf,
  REVISION,
  SETS,
} from '../../../../fakes/gardener/objects.ts';
import { classOf } from '../../../../fakes/gardener/write-pool.ts';
import { providerIdOf } from '../../../../fakes/machines/provider-id.ts';
import { plainDeployments } from '../plain-deployments.ts';
import type { ControlPlane, World } from '../platform.ts';
import { isMarked, limitAnnotations, limitsOf, markPatch } from './observe-objects.ts';

const PHASES = { pending: 'Pending', running: 'Running', terminating: 'Terminating' };

export function belowAutoscaler(world: World): ControlPlane {
  return plainDeployments(world, {
    kinds: { deployments: DEPLOYMENTS, sets: SETS, machines: MACHINES },
    labelsOf: (name) => ({ name }),
    poolOf,
    isMarked,
    markPatch,
    limitAnnotations,
    limitsOf,
    specOf: (name) => ({ template: { metadata: { labels: { name } }, spec: { class: classOf(name, 1) } } }),
    setAnnotations: { [REVISION]: '1' },
    form: (metadata) => ({
      draft: (instance) => ({
        metadata: { ...metadata(instance), name: instance.name },
        spec: { class: classOf(instance.group, 1) },
      }),
      state: ({ name, state }) => ({
        status: { currentStatus: { phase: PHASES[state] } },
        ...(state === 'running' && {
          object: {
            metadata: { labels: { node: world.kubelet.nodeName(name) } },
            spec: { providerID: providerIdOf(name) },
          },
        }),
      }),
    }),
    identify: (machine) => ({ providerId: providerIdOf(machine) }),
    factsOf: (machine) => ({
      pool: poolOf(machine),
      phase: phaseOf(machine as Machine) === 'Running' ? 'Running' : 'Pending',
      deleting: machine.metadata.deletionTimestamp !== undefined,
      marked: isMarked(machine),
    }),
  });
}
