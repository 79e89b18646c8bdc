import { timestamp } from '../time/clock.ts';
import type { KubeObject } from './api.ts';

/**
 * An annotation that gives a Node's `creationTimestamp`, in RFC 3339. A scenario begins with Nodes that are hours old,
 * and an API server lets no client choose that field.
 */
export const CREATED_AT = 'scalesafe.dev/created-at';

export function backdatedCreation({ metadata }: Partial<KubeObject>): string | undefined {
  const time = Date.parse(metadata?.annotations?.[CREATED_AT] ?? '');
  return Number.isNaN(time) ? undefined : timestamp(time);
}
