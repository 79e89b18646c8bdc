import type { Node, Taint } from '../../../fakes/kubernetes/actors/objects.ts';

// What cluster-autoscaler reads from Nodes and writes on them. Other controllers have adopted both conventions, so
// they apply whichever controller is under test.

const SCALE_DOWN_DISABLED = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';

/** Unix seconds from 2001 to 2286. cluster-autoscaler writes the time at which it set a taint as the taint's value. */
const UNIX_SECONDS = /^[1-9]\d{9}$/;

/** Whether the Node is annotated so that an autoscaler leaves it alone. */
export const isShielded = (node: Node): boolean => node.metadata.annotations?.[SCALE_DOWN_DISABLED] === 'true';

/** The value that the taint would have if it had been set `ms` earlier. */
export function agedTaintValue({ value }: Taint, ms: number): string | undefined {
  return value && UNIX_SECONDS.test(value) ? `${Number(value) - Math.round(ms / 1000)}` : value;
}
