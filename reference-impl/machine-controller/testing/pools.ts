import type { Machine, MachineSet, Pool } from '../pool.ts';

export function machine(name: string, more: Partial<Machine> = {}): Machine {
  const fields = { createdAt: 0, deleting: false, marked: false, healthy: true, preserved: false, pods: [] };
  return { object: { metadata: { name }, spec: {} } as Machine['object'], name, ...fields, ...more };
}

/** One letter a machine: `H` healthy, `u` unhealthy, `M` healthy and marked, `d` deleting. */
export function set(name: string, letters: string): MachineSet {
  const machines = [...letters].map((letter, index) =>
    machine(`${name}${index}`, { healthy: letter !== 'u', marked: letter === 'M', deleting: letter === 'd' }),
  );
  return { name, machines, replicas: letters.replaceAll('d', '').length, revision: 1, sizedFor: 0 } as MachineSet;
}

export function pool(old: string, newest: string, more: Partial<Pool> = {}): Pool {
  const settings = { desired: 3, maxSurge: 2, maxUnavailable: 0, deletePolicy: 'Oldest' };
  return { ...settings, old: [set('old', old)], newest: set('new', newest), ...more } as Pool;
}
