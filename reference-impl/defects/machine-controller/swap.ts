import type { Parts } from '../../machine-controller/parts.ts';
import { runMachineController } from '../../machine-controller/run-machine-controller.ts';
import type { Defect } from '../defect.ts';

type Description = Pick<Defect, 'name' | 'summary' | 'report'> & Partial<Pick<Defect, 'platforms'>>;

/** The machine controller with one of its parts replaced. */
export function swap(description: Description, part: Partial<Parts>): Defect {
  return {
    role: 'machine-controller',
    platforms: ['cluster-api', 'gardener'],
    ...description,
    run: (environment, platform) => runMachineController(environment, platform, part),
  };
}
