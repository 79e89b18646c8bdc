import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';
import { withoutUpcoming } from './without-upcoming.ts';

export const overlooksUpcoming = autoscalerDefect({
  name: 'overlooks-upcoming',
  summary: 'Counts no room on machines that have yet to join, and so raises the pool again for the same pods.',
  platforms: ALL_PLATFORMS,
  report: 'https://github.com/kubernetes/autoscaler/issues/4071',
  swap: () => ({ planScaleUp: withoutUpcoming(() => true) }),
});
