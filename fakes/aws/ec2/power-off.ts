import { REPLACING_PROCESSES } from '../../cloud/reconciler.ts';
import { action, flag, irrelevantFlag, list, text } from '../action.ts';
import { Refusal, Unmodelled } from '../refusal.ts';
import { dryRun, endDryRun, required } from './checks.ts';
import { instanceWith, noSuchInstance, stateNamed, stateOf } from './instance-state.ts';

// These calls bypass Auto Scaling. No protection or hook applies, `desired` stays, and the group launches a replacement.

export const terminateInstances = action(
  { InstanceId: list(text, 1000), Force: irrelevantFlag, SkipOsShutdown: irrelevantFlag, DryRun: dryRun },
  ({ InstanceId, DryRun }, { cloud, launches, region }) => {
    const ids = required('InstanceId', [...new Set(InstanceId)]);
    // Terminating an instance that has already gone succeeds.
    for (const id of ids) if (!launches.has(id) && !region?.instances.get(id)) noSuchInstance(id);
    endDryRun(DryRun);
    const stateWith = (id: string) => stateNamed(region?.instances.get(id)?.state ?? stateOf(cloud.instance(id)).name);
    const item = ids.map((instanceId) => {
      const previousState = stateWith(instanceId);
      if (cloud.instance(instanceId)) cloud.powerOff(instanceId, 'name');
      else region?.instances.shutDown(instanceId);
      return { instanceId, currentState: stateWith(instanceId), previousState };
    });
    return { instancesSet: { item } };
  },
);

/** A group takes a stopped instance for unhealthy and terminates it, so stopping one is much the same as that. */
export const stopInstances = action(
  {
    InstanceId: list(text, 1000),
    Force: irrelevantFlag,
    SkipOsShutdown: irrelevantFlag,
    Hibernate: flag.default(false),
    DryRun: dryRun,
  },
  ({ InstanceId, Hibernate, DryRun }, { cloud, region }) => {
    if (Hibernate) throw new Unmodelled('Hibernate');
    if (InstanceId.some((id) => region?.instances.get(id))) throw new Unmodelled('an instance that would stay stopped');
    const instances = required('InstanceId', [...new Set(InstanceId)]).map((id) => instanceWith(cloud, id));
    for (const instance of instances) {
      const { id, group, spot, setAside } = instance;
      if (stateOf(instance).name !== 'running') {
        throw new Refusal(
          'IncorrectInstanceState',
          `The instance '${id}' is not in a state from which it can be stopped.`,
        );
      }
      if (spot) throw new Refusal('UnsupportedOperation', `You can't stop the Spot Instance '${id}'.`);
      const suspended = cloud.group(group)?.suspended ?? [];
      if (setAside || REPLACING_PROCESSES.some((process) => suspended.includes(process))) {
        throw new Unmodelled('an instance that would stay stopped');
      }
    }
    endDryRun(DryRun);
    for (const { id } of instances) cloud.powerOff(id, 'name');
    const change = { currentState: stateNamed('stopping'), previousState: stateNamed('running') };
    return { instancesSet: { item: instances.map(({ id }) => ({ instanceId: id, ...change })) } };
  },
);
