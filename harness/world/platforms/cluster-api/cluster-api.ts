import { z } from 'zod';
import { machineDefinitions, providerDefinitions } from '../../../../fakes/cluster-api/definitions.ts';
import { VERSIONS } from '../../../../fakes/cluster-api/objects.ts';
import type { Casting, Platform } from '../platform.ts';
import { aroundMachineController } from './around-machine-controller.ts';
import { belowAutoscaler } from './below-autoscaler.ts';
import { versionOf } from './version-of.ts';

const hasMachineController = ({ roles }: Casting) => roles.includes('machine-controller');

export const clusterApi: Platform = {
  name: 'cluster-api',
  roles: ['autoscaler', 'machine-controller'],
  options: z.strictObject({ version: z.enum(VERSIONS).optional() }),
  features(casting) {
    // Asked while a command is planned, so that CRDs that cannot work are refused before anything starts.
    versionOf(casting);
    const rolling = hasMachineController(casting) ? (['rolling-update', 'delete-policy'] as const) : [];
    return ['targeted-delete', 'marks', ...rolling];
  },
  definitions: (casting) => [
    ...machineDefinitions(versionOf(casting)),
    ...(hasMachineController(casting) ? providerDefinitions(versionOf(casting)) : []),
  ],
  start: async (world) =>
    (hasMachineController(world) ? aroundMachineController : belowAutoscaler)(world, versionOf(world)),
};
