import { provisionerDefect } from './provisioner-defect.ts';

/** Tells apart two simulated processes that start at the same moment. */
let starts = 0;

export const relaunchesAfterCrash = provisionerDefect({
  name: 'relaunches-after-crash',
  summary: 'Keeps the client token of a launch only in memory, so the next process launches again.',
  report: 'https://github.com/kubernetes-sigs/karpenter/issues/1448',
  swap({ clock }) {
    const thisProcess = `${clock.now()}-${++starts}`;
    return { tokenFor: ({ uid }) => `${uid}-${thisProcess}` };
  },
});
