import type { z } from 'zod';
import type { givenSchema } from '../../../contract/given.ts';
import type { InputRecord } from '../input/kinds.ts';
import { countOf, type Located, textAt } from '../input/record.ts';

export type WrittenGiven = z.input<typeof givenSchema>;
export type WrittenPool = WrittenGiven['pools'][string];
export type Taint = NonNullable<WrittenPool['taints']>[number];

/** A machine as the user's files describe it. */
export interface Member {
  /** Its real names: an instance id, or the names of its Machine and its Node. */
  names: string[];
  node?: InputRecord;
  zone?: string;
  revision?: number;
  spot?: boolean;
}

/** A pool as the user's files describe it, still with its real names. */
export interface DescribedPool {
  record: InputRecord;
  platform: string;
  /** Its own name first, and then any other by which logs know it. */
  names: [string, ...string[]];
  /** An autoscaler manages only a pool that has `min` and `max`. A provisioner's pool has no `desired`. */
  settings: Omit<WrittenPool, 'machines'>;
  /** Absent if the files do not list its machines. */
  members?: Member[];
  /** The tags of an Auto Scaling group or the labels of a MachineDeployment, by which an autoscaler discovers it. */
  tags?: Record<string, string>;
  /** The account and region, or the namespace, within which its name is unique. */
  scope?: string;
  /** The name of the cluster that it belongs to, where it says so. */
  cluster?: string;
  /** What could not be carried over, each as the end of a sentence that begins with the pool's name. */
  losses?: string[];
}

/** The limits in a pair of annotations such as `<prefix>min-size`. */
export function limitsIn(annotations: Record<string, string>, prefix: string, record: Located) {
  const [min, max] = ['min-size', 'max-size'].map((end) => {
    const text = annotations[prefix + end];
    return text === undefined ? undefined : countOf(text, prefix + end, record);
  });
  return min === undefined || max === undefined ? {} : { min, max };
}

/** The last part of a provider ID such as `aws:///eu-west-1a/i-0abc`. */
export const instanceIdIn = ({ data }: Located, path: string) => textAt(data, path)?.split('/').at(-1);

export function sizeIn(annotations: Record<string, string>, prefix: string): WrittenPool['machineSize'] {
  const [cpu, memory] = [annotations[`${prefix}cpu`], annotations[`${prefix}memory`]];
  return cpu || memory ? { cpu, memory } : undefined;
}
