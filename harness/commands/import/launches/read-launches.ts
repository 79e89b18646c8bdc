import type { RequestName } from '../../../model/request-names.ts';
import { type Located, textAt } from '../input/record.ts';
import { timeAt } from '../input/time.ts';
import { actsAs, distinct } from '../records/entry.ts';
import { CLAIM_TAG, callerIn, instancesOf, statusOf, tagIn } from '../records/trail-fields.ts';

/** A request to EC2 that bears on a provisioner's instances, still with its real names. */
export interface Call {
  /** Milliseconds since 1970. */
  time: number;
  record: Located;
  action: string;
  name: RequestName;
  status: number;
  caller: string;
  byProvisioner: boolean;
  /** The NodePool in a launch's tags. CloudTrail leaves out the parameters of a large request. */
  pool?: string;
  /** The instances that it launched, tagged with their claim, or terminated. */
  instances: string[];
}

/** In the order in which one leads to the next, since CloudTrail dates its records to the second. */
const ACTIONS: Record<string, RequestName> = {
  CreateFleet: 'machine.create',
  CreateTags: 'machine.write',
  TerminateInstances: 'machine.delete',
};

/** Reads Karpenter's launches, the tags by which it marks an instance as claimed, and anybody's terminations. */
export function readLaunches(records: Located[]): Call[] {
  const rankOf = ({ action }: Call) => Object.keys(ACTIONS).indexOf(action);
  return distinct(records, ({ data }) => textAt(data, 'eventID'))
    .flatMap(callOf)
    .sort((a, b) => a.time - b.time || rankOf(a) - rankOf(b) || `${a.instances}`.localeCompare(`${b.instances}`, 'en'));
}

function callOf(record: Located): Call[] {
  const { data } = record;
  const [action = '', error] = [textAt(data, 'eventName'), textAt(data, 'errorCode')];
  const [name, time] = [Object.hasOwn(ACTIONS, action) && ACTIONS[action], timeAt(record, 'eventTime')];
  const isEc2 = (textAt(data, 'eventSource') ?? 'ec2.').startsWith('ec2.');
  if (!name || !isEc2 || time === undefined || error?.includes('DryRun')) return [];
  const { identity, name: caller } = callerIn(record);
  // Karpenter's nodes usually have a role with its name too, under which a node may terminate itself.
  const byProvisioner = actsAs(/karpenter(?![-_]?node)/i, identity, textAt(data, 'userAgent'));
  if (action !== 'TerminateInstances' && !byProvisioner) return [];
  if (action === 'CreateTags' && !tagIn(record, CLAIM_TAG)) return [];
  const instances = instancesOf(record, action === 'CreateFleet' ? 'responseElements' : 'requestParameters');
  const pool = tagIn(record, 'karpenter.sh/nodepool');
  return [{ time, record, action, name, status: statusOf(error), caller, byProvisioner, pool, instances }];
}
