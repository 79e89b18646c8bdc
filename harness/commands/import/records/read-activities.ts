import { type Located, requiredTextAt, textAt } from '../input/record.ts';
import { timeAt } from '../input/time.ts';
import { distinct, type Entry, type Fact, numberOf } from './entry.ts';

const SIZE_CHANGE = /At (\S+Z) ((?:(?!At \d).)*?)changing the desired capacity from (\d+) to (\d+)/gs;
const BY_NAME = /in response to a user request(?:, shrinking the capacity from (\d+) to (\d+))?/;
const ADDED_BY_NAME = /in response to a user request, increasing the capacity from (\d+) to (\d+)/;
/** To even out its zones, a group launches an instance too many, and then ends one as if its size had been lowered. */
const REBALANCING = /launched to (aid in )?balanc/;
/** An instance in a warm pool is not one of the group's. It becomes one when it is launched from there. */
const IN_WARM_POOL = /^Launching .*into warm pool|^Terminating .*from warm pool/i;
const FOR_SIZE = /difference between desired and actual capacity, \w+ the capacity from (\d+)/;

/** Activities do not say who made a request. Where CloudTrail has the same request, its caller replaces this one. */
const SOMEBODY = { name: 'an unnamed caller', isAutoscaler: false };

export const toSecond = (time: number): number => Math.floor(time / 1000) * 1000;

/** Reads the output of `aws autoscaling describe-scaling-activities`, most of whose facts are in English sentences. */
export function readActivities(records: Located[]): Entry[] {
  const hasEnded = ({ data }: Located) => Number(textAt(data, 'EndTime') !== undefined);
  const activities = distinct(records, ({ data }) => textAt(data, 'ActivityId'), hasEnded);
  // Every activity that one change of size led to repeats the sentence about that change.
  const changes = new Map(activities.flatMap(sizeChangesIn).map((one) => [JSON.stringify([one.time, one.facts]), one]));
  return [...changes.values(), ...activities.flatMap(workIn)];
}

/** The change of size in the cause of a termination that a caller asked for. CloudTrail's response has it too. */
export function decrementIn(cause: string, pool: string | undefined): Fact[] {
  const [, from, to] = BY_NAME.exec(cause) ?? [];
  return pool && from ? [{ type: 'resized', pool, from: Number(from), to: Number(to) }] : [];
}

const groupOf = ({ data }: Located) => textAt(data, 'AutoScalingGroupName') ?? 'an unnamed group';

function entryOf(record: Located, time: number, facts: Fact[]): Entry {
  const [, region, account] =
    /:autoscaling:([^:]+):([^:]+):/.exec(textAt(record.data, 'AutoScalingGroupARN') ?? '') ?? [];
  const scope = region && `${account}/${region}`;
  return { time: toSecond(time), record, source: 'activity', platform: 'aws', scope, facts };
}

function sizeChangesIn(record: Located): Entry[] {
  return [...(textAt(record.data, 'Cause') ?? '').matchAll(SIZE_CHANGE)].map(([, at, why = '', from, to]) => ({
    ...entryOf(record, timeAt({ ...record, data: { Cause: at } }, 'Cause') as number, [
      { type: 'resized', pool: groupOf(record), from: Number(from), to: Number(to) },
    ]),
    caller: why.startsWith('a user request') ? SOMEBODY : undefined,
  }));
}

function workIn(record: Located): Entry[] {
  const [description, cause] = [requiredTextAt(record, 'Description'), requiredTextAt(record, 'Cause')];
  const status = textAt(record.data, 'StatusCode') ?? '';
  const [start, end, pool] = [timeAt(record, 'StartTime'), timeAt(record, 'EndTime'), groupOf(record)];
  // AWS does not document these sentences, so a victim is also known by its cause alone.
  const victim = /(i-[0-9a-z]+) was selected for termination/.exec(cause)?.[1];
  const machine = /\bi-[0-9a-z]+/.exec(description)?.[0] ?? victim;
  const liveBefore = numberOf(FOR_SIZE.exec(cause)?.[1]);
  const failed = /^(failed|cancelled)$/i.test(status);
  if (start === undefined || IN_WARM_POOL.test(description)) return [];
  if (/^Launching/i.test(description) && failed) return [entryOf(record, start, [{ type: 'launch-failed', pool }])];
  if (!machine || failed) return [];

  const atEnd = (type: 'running' | 'gone') =>
    end === undefined ? [] : [entryOf(record, end, [{ type, machine, pool }])];
  if (/^(Launching|Attaching|Moving .* out of Standby)/i.test(description)) {
    const [, from, to] = ADDED_BY_NAME.exec(cause) ?? [];
    const raise: Fact[] = from ? [{ type: 'resized', pool, from: Number(from), to: Number(to) }] : [];
    return [entryOf(record, start, [...raise, { type: 'launched', machine, pool, liveBefore }]), ...atEnd('running')];
  }
  if (!victim && !/^(Terminating|Detaching|Moving|Returning)/i.test(description)) return [];
  const forSize = liveBefore !== undefined && !REBALANCING.test(cause);
  const removal = BY_NAME.test(cause)
    ? { ...entryOf(record, start, [{ type: 'deleted', machine, pool }, ...decrementIn(cause, pool)]), caller: SOMEBODY }
    : entryOf(record, start, [{ type: 'taken', machine, pool, forSize, liveBefore }]);
  return [removal, ...atEnd('gone')];
}
