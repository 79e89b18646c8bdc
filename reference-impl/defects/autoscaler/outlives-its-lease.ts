import { acquireLease } from '../../leader-election.ts';
import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';
import { lowerOnError } from './lower-on-error.ts';

export const outlivesItsLease = autoscalerDefect({
  name: 'outlives-its-lease',
  summary: 'Goes on working after it has lost its Lease, and makes up for a decrement that the new leader has made.',
  platforms: ALL_PLATFORMS,
  async elect(environment, claim, run) {
    const { lost } = await acquireLease(environment, claim);
    lost.catch((error) => environment.log(`${error}`));
    return run(environment);
  },
  swap: () => lowerOnError(() => true),
});
