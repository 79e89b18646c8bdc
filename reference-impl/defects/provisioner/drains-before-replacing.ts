import { isIdle } from '../../autoscaler/planning/plan-scale-down.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const drainsBeforeReplacing = provisionerDefect({
  name: 'drains-before-replacing',
  summary: 'Drains a drifted machine at once, and launches only when its pods are pending.',
  swap: () => ({ vacate: (room, node) => room.vacate(node) || !isIdle(node) }),
});
