import type { Exchange } from '../../world/gateway/call.ts';
import type { Effect } from './context.ts';
import { summaryOf } from './matcher.ts';

/** The requests by which a machine controller does the work that the platform would otherwise do. */
const RECONCILING = [
  'pool.write',
  'set.write',
  'machine.write',
  'machine.create',
  'machine.delete',
  'node.write',
  'pod.evict',
];

export const stall: Effect<'stall', 'faults' | 'platformTasks' | 'role' | 'gateway' | 'fleet' | 'controllers'> = (
  { stage, pool, machine, as = 'stall', optional },
  { faults, platformTasks, role, gateway, fleet, controllers },
) => {
  const poolOf = (exchange: Exchange) => exchange.pool ?? fleet.machines.get(exchange.machine ?? '').pool;
  // To an autoscaler, a machine controller alongside is part of the platform. Its sets and machines must stand still too.
  const isPlatformsWork = (exchange: Exchange) =>
    exchange.role === 'machine-controller' &&
    exchange.names.some((name) => RECONCILING.includes(name)) &&
    (pool === undefined || pool === poolOf(exchange)) &&
    (machine === undefined || machine === exchange.machine);

  faults.open(as, { kind: 'stall', optional }, (fire) => {
    const held = new Set<string>();
    const fireOnce = (key: string, text: string) => held.size < held.add(key).size && fire(`held back ${text}`);
    const endStall = platformTasks.stall({
      stage,
      pool,
      machine,
      onHold: (task) => void fireOnce(task.key, `${task.stage} of ${task.machine ?? task.pool}`),
    });
    const below = role === 'machine-controller' ? undefined : controllers.get('machine-controller');
    if (stage !== 'reconcile' || !below) return endStall;
    // It cannot answer a probe while its writes are refused.
    const endExcuse = below.excuse();
    // The writes are refused and not held, because a held one would land later, on a world that has moved on.
    const stopRefusing = gateway.intercept({
      before(exchange) {
        if (!isPlatformsWork(exchange)) return undefined;
        fireOnce(summaryOf(exchange), `the machine-controller's ${summaryOf(exchange)}`);
        return 503;
      },
    });
    return () => {
      stopRefusing();
      endExcuse();
      endStall();
    };
  });
};
