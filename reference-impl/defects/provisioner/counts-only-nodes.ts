import { soundParts } from '../../provisioner/sound-parts.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const countsOnlyNodes = provisionerDefect({
  name: 'counts-only-nodes',
  summary: "Leaves machines that have no Node yet out of a pool's limit.",
  swap: () => ({
    headroomOf: (pool, snapshot) =>
      soundParts.headroomOf(pool, { ...snapshot, machines: snapshot.machines.filter(({ node }) => node) }),
  }),
});
