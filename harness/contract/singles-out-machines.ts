import type { Contract } from './contract.ts';
import { argumentsOf } from './steps/index.ts';
import { listOf } from './terms.ts';

/** Whether a contract's outcome can depend on which machine a request is about. */
export function singlesOutMachines(contract: Contract): boolean {
  const matchers = [...argumentsOf(contract, 'hold'), ...argumentsOf(contract, 'reject')];
  const selections = contract.expect.flatMap((one) => [one, one.count ?? [], one.order ?? []].flat());
  return matchers.some(({ machine }) => machine) || selections.some(({ on }) => listOf(on).includes('request'));
}
