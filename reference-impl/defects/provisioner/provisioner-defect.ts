import type { Environment } from '../../environment.ts';
import type { Parts } from '../../provisioner/context.ts';
import { runProvisioner } from '../../provisioner/run-provisioner.ts';
import type { Defect } from '../defect.ts';
import { type Interceptor, intercepted } from '../intercept.ts';

interface Description extends Pick<Defect, 'name' | 'summary' | 'report'> {
  /** Called at each start, so whatever the parts remember is lost in a restart. */
  swap(environment: Environment): Partial<Parts> & { intercept?: Interceptor };
}

export function provisionerDefect({ swap, ...description }: Description): Defect {
  return {
    ...description,
    role: 'provisioner',
    platforms: ['karpenter'],
    run(environment, platform) {
      const { intercept, ...parts } = swap(environment);
      return runProvisioner(intercepted(environment, intercept), platform, parts);
    },
  };
}
