import { counted } from '../../../reports/html/counted.ts';
import { type Entry, hasUnknownEffect } from './entry.ts';
import type { Log } from './read-log.ts';
import { showsEveryMark } from './replay.ts';
import { startingFleet } from './starting-fleet.ts';

/** What the records cannot show, each with the export that would show it where there is one. */
export function findGaps(log: Log): string[] {
  const { entries, platform } = log;
  const count = (matches: (entry: Entry) => boolean) => entries.filter(matches).length;
  const onAws = platform === 'aws';
  const unsized = startingFleet(log).flatMap(({ name, desired }) => (desired === undefined ? name : []));
  const unreadable = count(({ facts }) => facts.some(({ type }) => type === 'unreadable'));
  const unanswered = count((entry) => hasUnknownEffect(entry) && entry.facts.length > 0);
  const poolsIn = (matches: (entry: Entry) => unknown) =>
    new Set(entries.filter(matches).flatMap(({ facts }) => facts.flatMap(({ pool }) => pool ?? [])));
  const explained = poolsIn(({ source }) => source === 'activity');
  const unexplained = [...poolsIn(({ caller }) => caller?.isAutoscaler)].filter((pool) => !explained.has(pool));
  const hasTrail = count(({ source }) => source === 'cloudtrail') > 0;
  const anonymous = count(({ source, caller }) => source === 'activity' && caller !== undefined);
  const foreign = new Set(
    entries.flatMap(({ facts }) => facts.flatMap((one) => ('resource' in one ? one.resource : []))),
  );
  const gaps = [
    count(({ caller }) => caller?.isAutoscaler === true) === 0 &&
      `Who the autoscaler is: no caller's name or user agent says cluster-autoscaler.${onAws && !hasTrail ? " Add CloudTrail's events, which name callers." : ''}`,
    hasTrail &&
      anonymous > 0 &&
      `Who made ${counted(anonymous, 'request')} that only the activities show, so no write among them is blamed. Export CloudTrail for the same hours.`,
    foreign.size > 0 &&
      `What the autoscaler's writes to ${[...foreign].join(' and ')} did. Only MachineDeployments and Rancher Clusters are followed.`,
    log.passedOver > 0 &&
      `What ${counted(log.passedOver, 'request')} to AWS did, since the audit log has pools of its own. Import the records of AWS alone to judge those.`,
    unsized.length > 0 && `The starting size of ${unsized.join(', ')}, so the first write to it is not judged.`,
    unreadable > 0 &&
      `The size that ${counted(unreadable, 'write')} left behind, so the write after each is not judged. ${onAws ? "Export CloudTrail as JSON, since the console's CSV has no request parameters." : 'Log pools and Machines at the level RequestResponse.'}`,
    unanswered > 0 && `Whether ${counted(unanswered, 'write')} with a server error or no recorded answer took effect.`,
    onAws &&
      (explained.size === 0 || unexplained.length > 0) &&
      `Why AWS terminated an instance, and how many ${unexplained.join(', ') || 'a group'} had. Add the output of \`aws autoscaling describe-scaling-activities\`.`,
    platform &&
      !onAws &&
      !showsEveryMark(log) &&
      'Which machines were chosen for removal, so a lowering is held only to the minimum. Log Machines at the level RequestResponse.',
    platform &&
      !onAws &&
      'Machines that no record shows whole. The timeline counts only those that are shown to be running. Add `kubectl get machines -o yaml`.',
    onAws && 'Instances that no record names. The timeline infers their number, and calls them unseen.',
    'Pods: which machines were busy, and whether they were drained. The invariants about pods were not checked.',
  ];
  return gaps.filter((gap) => typeof gap === 'string');
}
