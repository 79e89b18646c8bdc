import { z } from 'zod';
import { machineDefinitions, providerDefinitions } from '../../../../fakes/cluster-api/definitions.ts';
import { VERSIONS } from '../../../../fakes/cluster-api/objects.ts';
import { PRESERVATION_EVENTS } from '../../../model/absences.ts';
import type { Participants, Platform } from '../platform.ts';
import { aroundMachineController } from './around-machine-controller.ts';
import { belowAutoscaler } from './below-autoscaler.ts';
import { versionOf } from './version-of.ts';

const hasMachineController = ({ roles }: Participants) => roles.includes('machine-controller');

export const clusterApi: Platform = {
  name: 'cluster-api',
  roles: ['autoscaler', 'machine-controller'],
  options: z.strictObject({ version: z.enum(VERSIONS).optional() }),
  features(participants) {
    // Asked while a command is planned, so that CRDs that cannot work are refused before anything starts.
    versionOf(participants);
    const rolling = hasMachineController(participants) ? (['rolling-update', 'delete-policy'] as const) : [];
    return ['targeted-delete', 'marks', 'scale-from-zero', 'spot', ...rolling];
  },
  lacks: (participants) => ({
    abilities: [hasMachineController(participants) ? 'launch' : 'rollout', 'preserve', 'protect', 'preserveMax'],
    events: PRESERVATION_EVENTS,
    phases: ['Failed'],
    requests: [],
  }),
  definitions: (participants) => [
    ...machineDefinitions(versionOf(participants)),
    ...providerDefinitions(versionOf(participants)),
  ],
  start: async (world) =>
    (hasMachineController(world) ? aroundMachineController : belowAutoscaler)(world, versionOf(world)),
};
