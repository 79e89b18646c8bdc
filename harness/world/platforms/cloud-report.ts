import type { Cloud, Group, Instance } from '../../../fakes/cloud/cloud.ts';
import type { MachineFacts, PoolFacts, Reporter } from '../../model/facts.ts';

/** Reports each group of a cloud as a pool, and each instance as a machine. */
export function reportCloud(cloud: Cloud, report: Reporter): void {
  const everSuspended = new Set<string>();

  function poolFacts({
    name,
    desired,
    min,
    max,
    protectNew,
    suspended,
    zones,
    deleting,
  }: Group): PoolFacts | undefined {
    if (deleting) return undefined;
    if (suspended.length > 0) everSuspended.add(name);
    return {
      desired,
      min,
      max,
      protected: protectNew,
      ...(everSuspended.has(name) && { suspended: [...suspended] }),
      ...(zones.length > 1 && { zones: [...zones] }),
    };
  }

  cloud.onOperation(({ id, action, state, failure }, subjects) => {
    for (const { pool, machine, desired, doomed } of subjects) {
      const subject = { id, action, pool, machine };
      if (state === 'running') report.operation('started', { ...subject, desired, doomed: doomed || undefined });
      else report.operation('ended', { ...subject, failure });
    }
  });

  cloud.subscribe((change) => {
    if (change.type === 'group') report.pool(change.group.name, poolFacts(change.group));
    else if (change.type === 'gone') report.machine(change.instance.name, undefined);
    else if (change.type === 'instance') report.machine(change.instance.name, machineFacts(change.instance));
  });
}

function machineFacts(instance: Instance): MachineFacts {
  return {
    pool: instance.group,
    zone: instance.zone,
    phase: instance.state === 'pending' ? 'Pending' : 'Running',
    deleting: instance.state === 'terminating',
    protected: instance.protected,
    // Each of these names the machine as one to go, so whoever did it answers for the machine's pods and its removal.
    marked: Boolean(instance.setAside || instance.unhealthy),
  };
}
