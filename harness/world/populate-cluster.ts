import { BUDGETS, LOAD_LABEL } from '../../fakes/kubernetes/actors/objects.ts';
import { APP_LABEL } from '../../fakes/kubernetes/actors/pod-object.ts';
import type { Workloads } from '../../fakes/kubernetes/actors/workloads.ts';
import type { ObjectCache } from '../../fakes/kubernetes/object-cache.ts';
import { type Given, type PoolSpec, requestsOf } from '../contract/given.ts';
import { podRequestOf } from './pod-request.ts';

export async function addStartingPods(workloads: Workloads, pool: PoolSpec): Promise<void> {
  for (const machine of pool.machines) {
    for (const load of machine.loads) {
      const requests = requestsOf(load, machine, pool);
      const request = { ...podRequestOf(load, machine), requests, machine: machine.name, needs: pool.serves };
      for (let made = 0; made < machine.pods; made++) await workloads.add(request);
    }
  }
}

export async function addBudgets(objectCache: ObjectCache, budgets: Given['budgets'] = {}): Promise<void> {
  for (const [name, { app, ...limit }] of Object.entries(budgets)) {
    const matchLabels = app ? { [APP_LABEL]: app } : { [LOAD_LABEL]: 'movable' };
    await objectCache.of(BUDGETS).create({ metadata: { name }, spec: { ...limit, selector: { matchLabels } } });
  }
}
