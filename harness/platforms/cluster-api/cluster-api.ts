import { z } from 'zod';
import { looseDefinition } from '../../../fakes/kubernetes/definition.ts';
import type { Casting, Platform } from '../platform.ts';
import { belowAutoscaler } from './below-autoscaler.ts';
import { kindsOf, VERSIONS, type Version } from './objects.ts';

const versionOf = ({ options }: Casting) => (options.version ?? 'v1beta1') as Version;

export const clusterApi: Platform = {
  name: 'cluster-api',
  roles: ['autoscaler'],
  options: z.strictObject({ version: z.enum(VERSIONS).optional() }),
  features: () => ['targeted-delete', 'marks'],
  definitions: (casting) =>
    Object.values(kindsOf(versionOf(casting))).map((kind) => looseDefinition(kind, { scale: kind.kind !== 'Machine' })),
  start: async (world) => belowAutoscaler(world, versionOf(world)),
};
