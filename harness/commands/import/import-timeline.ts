import type { Imported } from './imported.ts';
import { ofKind } from './input/kinds.ts';
import { importLaunches } from './launches/import-launches.ts';
import { readLaunches } from './launches/read-launches.ts';
import { importRecords, type RecordsInput } from './records/import-records.ts';
import { readCloudTrail } from './records/read-cloudtrail.ts';

/** A timeline follows one controller. An account's trail may show two, and then the imported manifest or pools choose. */
export async function importTimeline(input: RecordsInput): Promise<Imported> {
  const trail = ofKind(input.records, 'cloudtrail');
  const calls = readLaunches(trail);
  if (!calls.some(({ byProvisioner }) => byProvisioner))
    // The pools of a provisioner are not those that an autoscaler's records are about.
    return importRecords(input.platform === 'karpenter' ? { ...input, given: undefined, platform: undefined } : input);
  const hasAutoscaler = readCloudTrail(trail).some(({ caller }) => caller?.isAutoscaler);
  const followsKarpenter = input.platform ? input.platform === 'karpenter' : !hasAutoscaler;
  const { files, notes } = await (followsKarpenter ? importLaunches(calls, input) : importRecords(input));
  const other = followsKarpenter
    ? hasAutoscaler && "cluster-autoscaler's requests too. To follow those, import the logs alone"
    : "Karpenter's requests too. To follow those, import the logs with its NodePools and nothing else";
  return { files, notes: [...notes, ...(other ? [`CloudTrail has ${other}.`] : [])] };
}
