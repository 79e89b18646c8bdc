import type { RequestName } from '../../../model/request-names.ts';
import type { WrittenStep } from '../document.ts';

/**
 * The kinds of request that a fault can target. `first` is the first read of each name. It may be delayed but is never
 * refused, because a controller that cannot start may rightly exit.
 */
export type RequestKind = 'write' | 'read' | 'first' | 'watch';

interface RequestFaultKind {
  /** The relative frequency with which the fault is generated, for each kind of request. */
  weights: Partial<Record<RequestKind, number>>;
  /** The step that injects the fault, without the keys that select the request. */
  step: [step: 'reject' | 'hold' | 'lag', args: object];
  /**
   * How long the request is held. `brief` lets the platform react to what happens meanwhile. `long` exceeds a client's
   * timeout.
   */
  lasts?: 'brief' | 'long';
  /** Faults of one family count as the same cause of a failure. The default is the fault's own name. */
  family?: string;
  /** What follows once the request is held: a restart, a freeze of the leader, or the same fate for its retries. */
  next?: 'crash' | 'freeze' | 'lose-retries';
}

const REQUEST_FAULT_KINDS = {
  conflict: { weights: { write: 2 }, step: ['reject', { status: 409, times: 1 }], family: 'rejection' },
  throttling: { weights: { write: 1, read: 1 }, step: ['reject', { status: 429, times: 4 }], family: 'rejection' },
  'server-error': { weights: { write: 1, read: 1 }, step: ['reject', { status: 500, times: 1 }], family: 'rejection' },
  'lost-reply': { weights: { write: 4 }, step: ['hold', { at: 'after', end: 'error', for: '0s' }] },
  'dropped-reply': {
    weights: { write: 1 },
    step: ['hold', { at: 'after', end: 'drop', for: '0s' }],
    family: 'lost-reply',
  },
  'lost-replies': {
    weights: { write: 2 },
    step: ['hold', { at: 'after', end: 'error', for: '0s' }],
    family: 'lost-reply',
    next: 'lose-retries',
  },
  'frozen-leader': { weights: { write: 6 }, step: ['hold', { at: 'after' }], next: 'freeze' },
  'crash-before': { weights: { write: 2 }, step: ['hold', { at: 'before', end: 'drop', for: '1s' }], next: 'crash' },
  'crash-after': { weights: { write: 3 }, step: ['hold', { at: 'after', end: 'drop', for: '1s' }], next: 'crash' },
  'late-request': { weights: { write: 7 }, step: ['hold', { at: 'before' }], lasts: 'brief' },
  'late-reply': { weights: { write: 2, read: 4 }, step: ['hold', { at: 'after' }], lasts: 'brief' },
  'slow-reply': { weights: { write: 1, read: 1, first: 1 }, step: ['hold', { at: 'after' }], lasts: 'long' },
  'stale-watch': { weights: { watch: 1 }, step: ['lag', {}] },
} satisfies Record<string, RequestFaultKind>;

export type RequestFaultName = keyof typeof REQUEST_FAULT_KINDS;
export const REQUEST_FAULTS: Record<RequestFaultName, RequestFaultKind> = REQUEST_FAULT_KINDS;

export const labelOf = (fault: RequestFaultName, request: RequestName): string =>
  `${REQUEST_FAULTS[fault].family ?? fault} at ${request}`;

/** A race has the same cause whichever request opens its window, and so has a crash or a freeze. */
export function causeOf(fault: RequestFaultName, request: RequestName): string {
  const { next, lasts } = REQUEST_FAULTS[fault];
  return next === 'crash'
    ? 'restart'
    : next === 'freeze'
      ? 'leader-freezes'
      : lasts
        ? 'delay'
        : labelOf(fault, request);
}

/** More attempts than an SDK makes by itself, so that the controller's own code sees the error. */
const RETRIES = 12;

/** Loses the replies to the retries of a request. A retry of a resize no longer changes the size, and has other names. */
export function retriesOf(request: RequestName, fault: string): WrittenStep {
  const names: RequestName[] = /^pool\.(lower|raise)$/.test(request) ? ['pool.write', 'machine.delete'] : [request];
  const selection = { request: names, when: `faults['${fault}'].fired > 0`, times: RETRIES };
  return { hold: { ...selection, at: 'after', end: 'error', each: '0s', as: `${fault}-retries`, optional: true } };
}
