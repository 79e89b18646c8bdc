/** The `first` read of each name may be slow, but never fails: a controller that cannot start may rightly exit. */
export type RequestKind = 'write' | 'read' | 'first' | 'watch';

interface MishapKind {
  /** How often it is drawn for each kind of request. */
  weights: Partial<Record<RequestKind, number>>;
  /** The fault's step, less its matcher. */
  fault: [step: 'reject' | 'hold' | 'lag', args: object];
  /** `brief` gives the platform time to answer what happens meanwhile. `long` outlasts a client's patience. */
  lasts?: 'brief' | 'long';
  /** Mishaps of one family count as the same cause. Default: its own name. */
  family?: string;
  /** The controller is restarted as soon as the request is caught. */
  crashes?: boolean;
}

const MISHAP_KINDS = {
  conflict: { weights: { write: 2 }, fault: ['reject', { status: 409, times: 1 }], family: 'rejection' },
  throttling: { weights: { write: 1, read: 1 }, fault: ['reject', { status: 429, times: 4 }], family: 'rejection' },
  'server-error': { weights: { write: 1, read: 1 }, fault: ['reject', { status: 500, times: 1 }], family: 'rejection' },
  'lost-reply': { weights: { write: 4 }, fault: ['hold', { at: 'after', end: 'error', for: '0s' }] },
  'dropped-reply': {
    weights: { write: 1 },
    fault: ['hold', { at: 'after', end: 'drop', for: '0s' }],
    family: 'lost-reply',
  },
  'crash-before': { weights: { write: 2 }, fault: ['hold', { at: 'before', end: 'drop', for: '1s' }], crashes: true },
  'crash-after': { weights: { write: 3 }, fault: ['hold', { at: 'after', end: 'drop', for: '1s' }], crashes: true },
  'late-request': { weights: { write: 7 }, fault: ['hold', { at: 'before' }], lasts: 'brief' },
  'late-reply': { weights: { write: 2, read: 4 }, fault: ['hold', { at: 'after' }], lasts: 'brief' },
  'slow-reply': { weights: { write: 1, read: 1, first: 1 }, fault: ['hold', { at: 'after' }], lasts: 'long' },
  'stale-watch': { weights: { watch: 1 }, fault: ['lag', {}] },
} satisfies Record<string, MishapKind>;

export type MishapName = keyof typeof MISHAP_KINDS;
export const MISHAPS: Record<MishapName, MishapKind> = MISHAP_KINDS;
