import { REPLACING_PROCESSES } from '../../cloud/reconciler.ts';
import { action, flag, irrelevantFlag, list, text } from '../action.ts';
import { Refusal, Unmodelled } from '../refusal.ts';
import { dryRun, endDryRun, required } from './checks.ts';
import { instanceWith, stateNamed, stateOf } from './instance-state.ts';

// These calls bypass Auto Scaling. No protection or hook applies, `desired` stays, and the group launches a replacement.

export const terminateInstances = action(
  { InstanceId: list(text, 1000), Force: irrelevantFlag, SkipOsShutdown: irrelevantFlag, DryRun: dryRun },
  ({ InstanceId, DryRun }, { cloud, launches }) => {
    const ids = required('InstanceId', [...new Set(InstanceId)]);
    // Terminating an instance that has already gone succeeds.
    for (const id of ids) if (!launches.has(id)) instanceWith(cloud, id);
    endDryRun(DryRun);
    const item = ids.map((instanceId) => {
      const previousState = stateOf(cloud.instance(instanceId));
      if (cloud.instance(instanceId)) cloud.powerOff(instanceId, 'name');
      return { instanceId, currentState: stateOf(cloud.instance(instanceId)), previousState };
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
  ({ InstanceId, Hibernate, DryRun }, { cloud }) => {
    if (Hibernate) throw new Unmodelled('Hibernate');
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
