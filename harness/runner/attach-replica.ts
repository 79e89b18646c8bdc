import type { PoolSpec } from '../contract/given.ts';
import { processName } from '../model/process-name.ts';
import type { Attached, Controller, Link } from '../world/controllers/controller.ts';
import type { Gateway } from '../world/gateway/gateway.ts';
import { outlineOf } from '../world/platforms/group-outline.ts';
import type { ControlPlane } from '../world/platforms/platform.ts';

interface Surroundings extends Pick<Link, 'clock' | 'addSecret' | 'note'> {
  gateway: Gateway;
  plane: ControlPlane;
  namespace: string;
  pools: readonly PoolSpec[];
}

/** Gives one process its own way through the gateway, by which all that it sends is known to be its own. */
export function attachReplica(
  controller: Controller,
  replica: number | undefined,
  { gateway, plane, namespace, ...shared }: Surroundings,
  listeners: Pick<Link, 'log' | 'onExit'>,
): Promise<Attached> {
  const { role } = controller;
  const name = replica === undefined ? undefined : processName({ role, replica });
  return controller.attach({
    ...shared,
    ...listeners,
    replica: name,
    cluster: gateway.handler(role, 'cluster', replica),
    platform: plane.api && gateway.handler(role, 'platform', replica),
    hosts: plane.api?.hosts,
    variables: (url) => ({
      SCALESAFE_NAMESPACE: namespace,
      SCALESAFE_POOLS: shared.pools.map((pool) => pool.name).join(','),
      ...(name && { SCALESAFE_REPLICA: name }),
      ...plane.api?.variables(url, shared.pools.map(outlineOf)),
    }),
  });
}
