import type { CloudControls, Instance } from '../../cloud/cloud.ts';
import { Refusal } from '../refusal.ts';

const CODES = { pending: 0, running: 16, 'shutting-down': 32, terminated: 48, stopping: 64 };

export const stateNamed = (name: keyof typeof CODES) => ({ code: CODES[name], name });

/** A server that a termination hook holds is still running, as far as EC2 knows. */
export function stateOf(instance: Instance | undefined) {
  if (!instance) return stateNamed('terminated');
  if (instance.state !== 'terminating') return stateNamed(instance.state);
  return stateNamed(instance.hook === 'waiting' ? 'running' : 'shutting-down');
}

export function instanceWith(cloud: CloudControls, id: string): Instance {
  return cloud.instance(id) ?? noSuchInstance(id);
}

export function noSuchInstance(id: string): never {
  throw new Refusal('InvalidInstanceID.NotFound', `The instance ID '${id}' does not exist`);
}
