import type { Machine } from '../../provisioner/snapshot.ts';
import { soundParts } from '../../provisioner/sound-parts.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const budgetInMemory = provisionerDefect({
  name: 'budget-in-memory',
  summary: "Counts against a pool's budget only the removals that this process began.",
  swap({ clock }) {
    const started = clock.now();
    const isOurs = ({ node }: Machine) => (node?.taintedAt ?? started) >= started;
    return { allowanceOf: (pool, machines) => soundParts.allowanceOf(pool, machines.filter(isOurs)) };
  },
});
