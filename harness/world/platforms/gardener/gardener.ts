import { z } from 'zod';
import { VOCABULARIES } from '../../../../fakes/gardener/vocabularies.ts';
import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { bundled } from '../../../system/files/bundled.ts';
import { readYaml } from '../../../system/files/read-yaml.ts';
import type { Platform } from '../platform.ts';
import { aroundMachineController } from './around-machine-controller.ts';
import { belowAutoscaler } from './below-autoscaler.ts';

const options = z.strictObject({
  preservation: z
    .enum(['proposal', 'shipped'])
    .default('proposal')
    .describe("The names of the preservation fields and annotation: the proposal's, or those of v0.62."),
});

let definitions: KubeObject[] | undefined;

export const gardener: Platform = {
  name: 'gardener',
  roles: ['autoscaler', 'machine-controller'],
  options,
  features: ({ roles }) => [
    'targeted-delete',
    'marks',
    'scale-from-zero',
    'spot',
    'gardener-objects',
    ...(roles.includes('machine-controller') ? (['rolling-update', 'health-timeout'] as const) : []),
  ],
  lacks: ({ roles }) => ({
    abilities: roles.includes('machine-controller') ? ['launch', 'protect'] : ['rollout', 'preserve', 'protect'],
    events: [],
    phases: [],
    requests: [],
  }),
  definitions() {
    definitions ??= readYaml(bundled('fixtures/crds/gardener.yaml')).map(({ data }) => data as KubeObject);
    return definitions;
  },
  async start(world) {
    const vocabulary = VOCABULARIES[options.parse(world.options).preservation];
    return (world.roles.includes('machine-controller') ? aroundMachineController : belowAutoscaler)(world, vocabulary);
  },
};
