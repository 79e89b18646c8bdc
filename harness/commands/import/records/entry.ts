import type { RequestName } from '../../../model/request-names.ts';
import type { Located } from '../input/record.ts';

/** What a record says happened. A fact about a machine has a `pool` only where the record names one. */
export type Fact =
  | { type: 'resized'; pool: string; to: number; from?: number }
  | { type: 'size-read'; pool: string; to: number }
  | { type: 'limits'; pool: string; min?: number; max?: number }
  /** The autoscaler resized something that is no kind of pool that the timeline knows. */
  | { type: 'foreign'; pool?: undefined; resource: string }
  /** The pool was written to, and the record does not say with what. */
  | { type: 'unreadable'; pool: string }
  | { type: 'launch-failed'; pool: string }
  | MachineFact;

export type MachineFact = { machine: string; pool?: string } & (
  | { type: 'launched'; liveBefore?: number }
  /** The caller picked the machine. With `lowers`, the same request takes one off the pool's size. */
  | { type: 'deleted'; lowers?: boolean }
  /** The platform picked the machine. `forSize` is absent where the record gives no reason. */
  | { type: 'taken'; forSize?: boolean; liveBefore?: number }
  | { type: 'protected'; on: boolean }
  | { type: 'running' | 'marked' | 'found-marked' | 'unmarked' | 'gone' }
);

export interface Caller {
  name: string;
  /** Its user agent or its name says that it is cluster-autoscaler. */
  isAutoscaler: boolean;
}

export interface RecordedRequest {
  /** Such as `SetDesiredCapacity` or `update machines`. It holds no name of the user's. */
  action: string;
  name: RequestName;
  /** Absent if the records hold no answer. */
  status?: number;
  pool?: string;
  machine?: string;
}

/** One moment of a log, in the same form whichever service recorded it. */
export interface Entry {
  /** Milliseconds since 1970. */
  time: number;
  /** When the server had answered, if the record says so. */
  answered?: number;
  record: Located;
  source: 'cloudtrail' | 'activity' | 'audit';
  /** Absent for the platform's own work. */
  caller?: Caller;
  request?: RecordedRequest;
  /** For a request that failed, these are what it asked for. */
  facts: Fact[];
  /** The account and region, or the namespace and cluster, within which the names of pools are unique. */
  scope?: string;
  /** Lists of real names that mean one machine, such as an instance's id and its Node's name. */
  aliases?: string[][];
  /** Tells one process of the autoscaler from the next. */
  process?: string;
  /** The platform whose objects the record is about. */
  platform?: string;
  /** It is worked out from an object's own timestamps, so it may lie before the log begins. */
  backdated?: boolean;
}

/** The programs with which a person or a pipeline may act under a controller's role or service account. */
const TOOLS = /aws-cli|boto|console|mozilla|terraform|pulumi|cloudformation|eksctl|kubectl|helm|k9s|argocd|curl/i;
const AUTOSCALER = /cluster[-_]?autoscaler(?![-_]operator)/i;

/** Whether a request came from the program of that name. */
export const actsAs = (program: RegExp, identity: string, userAgent = ''): boolean =>
  program.test(`${identity} ${userAgent}`) && !TOOLS.test(userAgent);

/** `identity` is all that the record says of who called, where that is more than the name. */
export const callerOf = (name: string, userAgent = '', identity = name): Caller => ({
  name,
  isAutoscaler: actsAs(AUTOSCALER, identity, userAgent),
});

export const isAboutMachine = (fact: Fact): fact is MachineFact => 'machine' in fact;
export const succeeded = ({ request }: Entry): boolean => !request || (request.status ?? 500) < 400;

/** A request that timed out, failed in the server or has no recorded answer may still have taken effect. */
export const hasUnknownEffect = ({ request }: Entry): boolean => !!request && (request.status ?? 500) >= 500;

/** Of the records that share an id, keeps the one that says most. A record without an id is known by its content. */
export function distinct<T extends Located>(
  records: T[],
  idOf: (record: T) => string | undefined,
  rank = lengthOf,
): T[] {
  const kept = new Map<string, T>();
  for (const record of records) {
    const id = idOf(record) ?? JSON.stringify(record.data);
    const other = kept.get(id);
    if (!other || (rank(record) - rank(other) || lengthOf(record) - lengthOf(other)) > 0) kept.set(id, record);
  }
  return [...kept.values()];
}

const lengthOf = ({ data }: Located) => JSON.stringify(data).length;

/** A whole number, which tables hold as text. */
export const numberOf = (value: unknown): number | undefined => (/^\d+$/.test(`${value}`) ? Number(value) : undefined);
