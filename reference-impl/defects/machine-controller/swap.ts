import type { Environment } from '../../environment.ts';
import type { Parts } from '../../machine-controller/parts.ts';
import { runMachineController } from '../../machine-controller/run-machine-controller.ts';
import type { Defect } from '../defect.ts';
import { type Interceptor, intercepted } from '../intercept.ts';

type Description = Pick<Defect, 'name' | 'summary' | 'report'> &
  Partial<Pick<Defect, 'platforms'>> & { intercept?: Interceptor };

/** A function is called at each start, so whatever its parts remember is lost in a restart. */
type Swapped = Partial<Parts> | ((environment: Environment) => Partial<Parts>);

/** The machine controller with one of its parts replaced. */
export function swap({ intercept, ...description }: Description, part: Swapped = {}): Defect {
  return {
    role: 'machine-controller',
    platforms: ['cluster-api', 'gardener'],
    ...description,
    run: (environment, platform) =>
      runMachineController(
        intercepted(environment, intercept),
        platform,
        typeof part === 'function' ? part(environment) : part,
      ),
  };
}
