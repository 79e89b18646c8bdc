import { LIMITS } from '../model/limits.ts';
import type { Path, Problem } from '../system/files/read-yaml.ts';
import type { Contract } from './contract.ts';
import { resolveStep, type StepArgs } from './steps/index.ts';
import { listOf } from './terms.ts';

/**
 * Finds the first place at which a contract asks for a larger fleet than the limits allow. Machines that are only asked
 * for count as well as those that are listed, because the platform would launch them.
 */
export function checkSize({ given, steps }: Contract): Problem | undefined {
  const sizes = new Map<string, number>();
  let pods = 0;

  function excessAt(path: Path): Problem | undefined {
    const machines = [...sizes.values()].reduce((total, size) => total + size, 0);
    const [count, limit, what] =
      machines > LIMITS.machines ? [machines, LIMITS.machines, 'machines'] : [pods, LIMITS.pods, 'pods'];
    return count > limit ? { path, message: `this fleet has ${count} ${what}, and the limit is ${limit}.` } : undefined;
  }

  for (const [name, pool] of Object.entries(given.pools)) {
    sizes.set(
      name,
      pool.machines.reduce((total, { count = 1 }) => total + count, 0),
    );
    pods += pool.machines.reduce(
      (total, { count = 1, load, pods = 1 }) => total + count * listOf(load).length * pods,
      0,
    );
  }
  let excess = excessAt(['given']);
  const ask = (pool: string, size: number | undefined, path: Path) => {
    sizes.set(pool, Math.max(sizes.get(pool) ?? 0, size ?? 0));
    excess ??= excessAt(path);
  };

  for (const [name, pool] of Object.entries(given.pools)) {
    for (const key of ['desired', 'min'] as const) ask(name, pool[key], ['given', 'pools', name, key]);
  }
  for (const [index, { step, args }] of steps.map(resolveStep).entries()) {
    const path = ['steps', index];
    if (step.name === 'scale' || step.name === 'rollout') {
      const { pool, by = 0, to = (sizes.get(pool) ?? 0) + by, min } = args as StepArgs['scale'];
      sizes.set(pool, to);
      ask(pool, min, path);
    } else if (step.name === 'patch') {
      const { pool, merge } = args as StepArgs['patch'];
      const { replicas } = (merge.spec ?? {}) as { replicas?: unknown };
      if (pool && typeof replicas === 'number') ask(pool, replicas, path);
    } else if (step.name === 'workload') {
      const { add = 0, removePending = 0 } = args as StepArgs['workload'];
      pods = Math.max(0, pods + add - removePending);
      excess ??= excessAt(path);
    }
  }
  return excess;
}
