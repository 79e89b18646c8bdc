import type { Event, Role } from './event.ts';

/** What journals, logs and reports call one process: `autoscaler`, or `autoscaler-2` for one of several replicas. */
export const processName = ({ role, replica }: { role: Role; replica?: number }): string =>
  replica === undefined ? role : `${role}-${replica}`;

export const isReplica = (name: string): boolean => /-\d+$/.test(name);

/** The process that did this, if a controller did. */
export const processOf = ({ role, replica }: Pick<Event, 'role' | 'replica'>): string | undefined =>
  role && processName({ role, replica });

/** Production runs two or three. Each further one only polls the Lease. */
export const MOST_REPLICAS = 5;
