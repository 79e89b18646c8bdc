export const OPERATION_ACTIONS = ['create', 'delete', 'resize'] as const;

/** Work that a request began and the cloud finishes later. A caller polls it to learn how it ended. */
export interface Operation {
  /** A whole number from 1, as text. */
  readonly id: string;
  readonly action: (typeof OPERATION_ACTIONS)[number];
  readonly state: 'running' | 'succeeded' | 'failed';
  /** A contract made it fail (`fault`), a launch found no server (`capacity`), or its new instance was `removed`. */
  readonly failure?: 'fault' | 'capacity' | 'removed';
  readonly startedAt: number;
  readonly endedAt?: number;
}

/** A group, or one of its instances, that an operation is about. A `doomed` one will be left as it was. */
export interface OperationSubject {
  pool: string;
  machine?: string;
  /** The size that the group is given. For a doomed delete, the size that its operation would have left. */
  desired?: number;
  doomed: boolean;
}

/** Makes operations fail late. */
export interface OperationFault {
  /** Asked for each subject of a new operation. */
  dooms(operation: Operation, subject: Omit<OperationSubject, 'doomed'>): boolean;
  onFailure(operation: Operation, subjects: OperationSubject[]): void;
}

export type OperationListener = (operation: Operation, subjects: readonly OperationSubject[]) => void;

/** An operation is reported as ended this long after its work, so that a client sees it running and has to poll. */
export const OPERATION_LAG_MS = 1000;
