import { soundParts } from '../../autoscaler/parts.ts';
import type { Pod } from '../../autoscaler/pod.ts';
import { sleep } from '../../environment.ts';
import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';

export const actsBeforePodsLoad = autoscalerDefect({
  name: 'acts-before-pods-load',
  summary: 'Starts to work before its first list of pods has arrived, so busy nodes look empty.',
  platforms: ALL_PLATFORMS,
  report: 'https://github.com/kubernetes/autoscaler/pull/7897',
  swap({ clock, intervalMs }) {
    let loaded = false;
    let loading: Promise<Pod[]> | undefined;
    return {
      async listPods(kubernetes) {
        if (loaded) return soundParts.listPods(kubernetes);
        if (loading) return [];
        loading = soundParts.listPods(kubernetes).then(
          (pods) => {
            loaded = true;
            return pods;
          },
          () => {
            loading = undefined;
            return [];
          },
        );
        return Promise.race([loading, sleep(clock, Math.min(intervalMs, 1000)).then(() => [])]);
      },
    };
  },
});
