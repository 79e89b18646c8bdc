import { z } from 'zod';
import { LOADS, type Load } from '../../fakes/kubernetes/actors/objects.ts';
import { LIMITS } from '../model/limits.ts';
import { duration } from './duration.ts';
import { exactlyOne, listOf, name, oneOrMore, size } from './terms.ts';

const machines = z
  .strictObject({
    name: name.optional().describe('One machine with this name.'),
    count: size.max(LIMITS.machines).optional().describe('This many machines, named `<pool>-1`, `<pool>-2` and so on.'),
    load: oneOrMore(z.enum(LOADS))
      .optional()
      .describe('Its pods. `pinned` keeps it busy, `movable` can be drained, `daemon` is a DaemonSet pod. None: idle.'),
    pods: z.int().min(1).max(100).optional().describe('Splits each load into this many pods.'),
    revision: z.int().min(1).optional().describe('Its set. Machines of several revisions start the pool mid-rollout.'),
    phase: z.enum(['Running', 'Pending']).optional().describe('`Pending` has not come up yet, and has no Node.'),
  })
  .refine(...exactlyOne('name', 'count'));

const pool = z.strictObject({
  min: size.default(0).describe('The least that an autoscaler may ask for.'),
  max: size.default(100).describe('The most that an autoscaler may ask for.'),
  desired: size.optional().describe('Default: the number of machines.'),
  maxSurge: size.default(1).describe('How far a rollout may go above `desired`.'),
  maxUnavailable: size.default(0).describe('How far a rollout may go below it.'),
  deletePolicy: z.enum(['Oldest', 'Newest', 'Random']).optional().describe('Which machine goes, all else being equal.'),
  protected: z.boolean().optional().describe('The operator protects every machine, present and future, from scale-in.'),
  serves: name.optional().describe("What a workload names in `for` to run here. Default: the pool's name."),
  healthTimeout: duration.optional().describe('How long a machine may be Unknown before it has Failed.'),
  preserveMax: size.optional().describe('How many failed machines are kept for diagnosis.'),
  preserveTimeout: duration.optional().describe('For how long.'),
  machines: z.array(machines).default([]).describe('Oldest first.'),
});

export const givenSchema = z.strictObject({
  pools: z.record(name, pool).refine((pools) => Object.keys(pools).length > 0, 'add at least one pool.'),
});

export type Given = z.infer<typeof givenSchema>;

export interface MachineSpec {
  name: string;
  loads: Load[];
  pods: number;
  revision: number;
  phase: 'Running' | 'Pending';
}

export interface PoolSpec extends Omit<z.infer<typeof pool>, 'machines'> {
  name: string;
  desired: number;
  serves: string;
  /** The newest of its machines' revisions. */
  revision: number;
  machines: MachineSpec[];
}

/** Expands `given` into pools that list every machine, with the defaults filled in. */
export function poolsOf(given: Given): PoolSpec[] {
  return Object.entries(given.pools).map(([name, pool]) => {
    let numbered = 0;
    const machines = pool.machines.flatMap(
      ({ name: own, count = 1, load, pods = 1, revision = 1, phase = 'Running' }) =>
        Array.from({ length: count }, () => ({
          name: own ?? `${name}-${++numbered}`,
          loads: listOf(load),
          pods,
          revision,
          phase,
        })),
    );
    const revision = Math.max(1, ...pool.machines.map((group) => group.revision ?? 1));
    return { ...pool, name, desired: pool.desired ?? machines.length, serves: pool.serves ?? name, revision, machines };
  });
}
