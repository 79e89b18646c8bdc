import type { Load } from '../../fakes/kubernetes/actors/objects.ts';
import type { PodRequest } from '../../fakes/kubernetes/actors/pod-object.ts';
import { toMs } from '../contract/duration.ts';
import { type PoolSpec, requestsOf } from '../contract/given.ts';
import type { PodSettings } from '../contract/pod-keys.ts';

/** Turns what a contract says of a pod into a request for one. */
export function podRequestOf(load: Load, settings: PodSettings): PodRequest {
  if (load === 'daemon') return { load };
  const { app, requests, grace, stopsAfter, readyAfter, tolerations } = settings;
  const msOf = (text: string | undefined) => (text === undefined ? undefined : toMs(text));
  return {
    load,
    app,
    requests,
    graceSeconds: grace === undefined ? undefined : toMs(grace) / 1000,
    stopsAfterMs: msOf(stopsAfter),
    readyAfterMs: msOf(readyAfter),
    tolerations,
  };
}

/** Fills in what a request leaves to the pool in which the pod starts, or is meant to run. */
export function fitToPool(request: PodRequest, pool: PoolSpec | undefined): PodRequest {
  const { load, machine, tolerations } = request;
  const ofItsPool = machine ? pool?.taints?.map((taint) => ({ ...taint, operator: 'Equal' })) : undefined;
  return {
    ...request,
    requests: { ...requestsOf(load, {}, pool ?? {}), ...request.requests },
    tolerations: tolerations ?? ofItsPool,
  };
}
