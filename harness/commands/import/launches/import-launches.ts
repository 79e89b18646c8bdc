import { join } from 'node:path';
import { poolsOf } from '../../../contract/given.ts';
import { selectContracts } from '../../../contract/select-contracts.ts';
import { createMonitor } from '../../../judge/monitor.ts';
import { counted } from '../../../reports/html/counted.ts';
import type { Imported } from '../imported.ts';
import { ofKind } from '../input/kinds.ts';
import { placeOf, textAt } from '../input/record.ts';
import { timeAt } from '../input/time.ts';
import {
  formatTimeline,
  headerOf,
  NO_BREACH,
  placeToShare,
  REPORT_FILE,
  spelledTime,
} from '../records/format-timeline.ts';
import type { RecordsInput } from '../records/import-records.ts';
import type { Call } from './read-launches.ts';
import { type Instance, replayLaunches, UNKNOWN_POOL } from './replay-launches.ts';

/**
 * Turns a provisioner's calls to EC2 into a timeline. They hold neither pods nor the limits of that hour, so they can
 * raise a suspicion and never show a breach. Each sign names the contracts that force its cause.
 */
export async function importLaunches(calls: Call[], { records, names, given, out }: RecordsInput): Promise<Imported> {
  const sharedPlace = placeToShare(records, names);
  // The export may be days younger than the trail, and its younger machines were not there when the trail begins.
  const younger = ofKind(records, 'nodeClaim', 'node')
    .filter((one) => (timeAt(one, 'metadata.creationTimestamp') ?? 0) > (calls[0]?.time ?? 0))
    .map(({ data }) => names.find('machine', `${textAt(data, 'metadata.name')}`));
  const pools = given ? poolsOf(given) : [];
  const { events, origins, instances, start } = replayLaunches(calls, { names, pools, younger, placeOf: sharedPlace });
  const ceiling = selectContracts(['incidents']).invariants.filter(({ name }) => name === 'ceiling');
  const header = headerOf({ start, role: 'provisioner', platform: 'karpenter', invariants: ceiling });
  const monitor = createMonitor(header);
  for (const event of events) monitor.observe(event);
  if (monitor.errors[0]) throw new Error(`The records could not be judged: ${monitor.errors[0]}`);
  const [violation] = monitor.violations;
  const excess = violation && events[violation.seq - 1];

  const own = calls.filter(({ byProvisioner }) => byProvisioner);
  const launches = own.filter(({ action }) => action === 'CreateFleet');
  // A trail that was filtered by event name has no tags at all, which says nothing of any one instance.
  const seesClaims = own.some(({ action }) => action === 'CreateTags');
  const unclaimed = instances.filter(
    ({ launch, claimed, end }) => seesClaims && launch && !claimed && end?.byProvisioner,
  );
  const unmet = launches.filter(({ status, instances }) => status === 200 && instances.length === 0);
  const unanswered = launches.filter(({ status }) => status >= 500);
  const poolless = instances.filter(({ pool }) => pool === UNKNOWN_POOL).length;

  const signs = (place: typeof sharedPlace) => {
    const at = (call: Call | undefined) => (call ? `at ${spelledTime(call.time)} (${place(call.record)})` : '');
    const [first] = unclaimed as [Instance];
    return [
      excess &&
        `Suspected, but not shown: the launch of ${excess.machine} in ${excess.pool} ${at(origins.get(excess))}. ceiling: ${violation.because} This assumes today's limit, and that no machine was being drained or replaced. Try launch-once/respects-limit.`,
      first &&
        `Karpenter terminated ${counted(unclaimed.length, 'instance')} that it had launched and never tagged as claimed, first ${first.name} ${at(first.end)}. Such a one is a duplicate, went unrecorded, or never joined. Try launch-once/crash-after-create and launch-once/unrecorded-launch.`,
      unanswered.length > 0 &&
        `${counted(unanswered.length, 'request')} to launch ended in a server error and may have taken effect, first ${at(unanswered[0])}. Try launch-once/lost-create-reply.`,
      unmet.length > 0 && `${counted(unmet.length, 'request')} to launch got no instance, first ${at(unmet[0])}.`,
    ].filter((sign) => typeof sign === 'string');
  };
  const gaps = [
    !given && 'The limits of the pools. Add `kubectl get nodepools,nodeclaims -o json`.',
    !seesClaims && 'Which instances were claimed. Export the CreateTags events too, as JSON.',
    poolless > 0 && `The pool of ${counted(poolless, 'instance')}, which the timeline puts into ${UNKNOWN_POOL}.`,
    'When a removal was decided, and instances that no record names. An audit log is not read for a provisioner.',
    'Pods: which machines were busy, and whether they were drained. The invariants about pods were not checked.',
  ].flatMap((gap) => (gap ? `Not in the records. ${gap}` : []));
  const finding = { verdict: 'inconclusive' as const, message: NO_BREACH, notes: [...signs(sharedPlace), ...gaps] };
  return {
    files: await formatTimeline({ header, events }, finding),
    notes: [NO_BREACH, ...signs(placeOf), ...gaps, `The timeline is in ${join(out, REPORT_FILE)}.`],
  };
}
