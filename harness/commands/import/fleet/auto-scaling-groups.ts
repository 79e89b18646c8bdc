import { SCALING_PROCESSES } from '../../../contract/given.ts';
import { type InputRecord, ofKind } from '../input/kinds.ts';
import { countAt, type Data, isTrueAt, listAt, problemIn, requiredTextAt, textAt, valueAt } from '../input/record.ts';
import { type DescribedPool, instanceIdIn, sizeIn, type Taint } from './described-pool.ts';

const TEMPLATE = 'k8s.io/cluster-autoscaler/node-template/';
/** The tags with which a group overrides the autoscaler's timers and thresholds. */
export const OPTION_TAGS = `${TEMPLATE}autoscaling-options/`;

/** Reads the output of `aws autoscaling describe-auto-scaling-groups`. */
export function autoScalingGroups(records: readonly InputRecord[]): DescribedPool[] {
  const nodes = new Map(ofKind(records, 'node').map((node) => [instanceIdIn(node, 'spec.providerID'), node]));
  return ofKind(records, 'group').map((record) => {
    const { data } = record;
    const tags = Object.fromEntries(
      listAt(data, 'Tags').map((tag) => [textAt(tag, 'Key'), textAt(tag, 'Value') ?? '']),
    );
    const under = (prefix: string) =>
      Object.entries<string>(tags).flatMap(([key, value]) =>
        key.startsWith(prefix) ? [[key.slice(prefix.length), value] as const] : [],
      );
    const suspended = listAt(data, 'SuspendedProcesses').map((one) => textAt(one, 'ProcessName')?.trim().toLowerCase());
    const listed = listAt(data, 'Instances');
    const instances = listed.filter((one) => isInService(one, record));
    const shielded = instances.filter((one) => isTrueAt(one, 'ProtectedFromScaleIn')).length;
    const shieldsNew = isTrueAt(data, 'NewInstancesProtectedFromScaleIn');
    const isProtected = shieldsNew && shielded === instances.length;
    return {
      record,
      platform: 'aws',
      names: [requiredTextAt(record, 'AutoScalingGroupName')],
      tags,
      scope: /:autoscaling:([^:]+:[^:]+):/.exec(textAt(data, 'AutoScalingGroupARN') ?? '')?.[1],
      settings: {
        min: required(record, 'MinSize'),
        max: required(record, 'MaxSize'),
        desired: required(record, 'DesiredCapacity'),
        protected: isProtected || undefined,
        machineSize: sizeIn(tags, `${TEMPLATE}resources/`),
        zones: listAt(data, 'AvailabilityZones').map(String),
        // AWS also lists processes of its own, such as RemoveFromLoadBalancerLowPriority, which decide no size.
        suspended: SCALING_PROCESSES.filter((name) => suspended.includes(name.toLowerCase())),
        labels: Object.fromEntries(under(`${TEMPLATE}label/`)),
        taints: under(`${TEMPLATE}taint/`).map(([key, text]) => {
          const [effect, value] = text.split(':').reverse();
          return { key, value, effect } as Taint;
        }),
        tags: Object.fromEntries(under(OPTION_TAGS).map(([key, value]) => [OPTION_TAGS + key, value])),
      },
      members:
        valueAt(data, 'Instances') === undefined
          ? undefined
          : instances.map((instance) => {
              const id = requiredTextAt({ ...record, data: instance as Data }, 'InstanceId');
              return { names: [id], node: nodes.get(id), zone: textAt(instance, 'AvailabilityZone') };
            }),
      losses: [
        listed.length > instances.length && `starts without its ${listed.length - instances.length} not in service`,
        !isProtected && (shieldsNew || shielded > 0) && 'protects only some instances from scale-in, and here none',
        listed.some((one) => Number(textAt(one, 'WeightedCapacity')) > 1) &&
          'weights its instances, and here each counts 1',
      ].filter((loss) => loss !== false),
    };
  });
}

function isInService(instance: unknown, record: InputRecord): boolean {
  const state = textAt(instance, 'LifecycleState')?.trim() ?? 'InService';
  if (/^InService$/i.test(state)) return true;
  if (/^(Pending|Quarantined|Terminat|Detach|(Entering)?Standby|Warmed|Replacing)/i.test(state)) return false;
  throw problemIn(record, `"${state}" is not a LifecycleState of an instance. Export the group again.`);
}

function required(record: InputRecord, key: string): number {
  const count = countAt(record, key);
  if (count === undefined) throw problemIn(record, `this group has no ${key}. Export it without --query.`);
  return count;
}
