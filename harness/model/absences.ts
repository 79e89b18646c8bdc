import type { EventType } from './event.ts';
import type { Phase } from './facts.ts';
import type { RequestName } from './request-names.ts';

/** What never occurs on a platform, whatever the contract and the controller do. */
export interface Absences {
  events: readonly EventType[];
  phases: readonly Phase[];
  requests: readonly RequestName[];
}

export const SET_EVENTS = ['set.created', 'set.resized', 'set.gone'] as const;
export const SET_REQUESTS = ['set.read', 'set.raise', 'set.lower', 'set.write'] as const;
export const PRESERVATION_EVENTS = ['machine.preserved', 'machine.released'] as const;
