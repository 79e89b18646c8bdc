import type { Event } from '../model/event.ts';
import { followsDemand } from '../model/roles.ts';
import type { Journal } from './journal.ts';

const SCALING: readonly Event['type'][] = [
  'pool.resized',
  'machine.marked',
  'machine.deleting',
  'pod.evicted',
  'pod.deleted',
];

/**
 * The first time that an autoscaler which the user put alongside scaled a fleet whose contract does not expect one.
 * That is its job, but the contract's own expectations assume that only its steps do so. They say nothing from there on.
 */
export function interferenceIn({ header: { contract, alongside }, events }: Journal): Event | undefined {
  const role = alongside?.role;
  if (!role || !followsDemand(role) || contract.alongside === role || contract.expect.length === 0) return undefined;
  return events.find((event) => event.role === role && SCALING.includes(event.type));
}

export const describeInterference = ({ role, seq, type }: Event): string =>
  `The ${role} alongside scaled the fleet (${type}, event ${seq}), and this contract's expectations assume that only its ` +
  `steps do. No invariant was broken. A contract that allows for it says \`alongside: ${role}\`.`;
