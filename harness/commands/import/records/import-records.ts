import { join } from 'node:path';
import { type Contract, contractSchema } from '../../../contract/contract.ts';
import type { Given } from '../../../contract/given.ts';
import { selectContracts } from '../../../contract/select-contracts.ts';
import type { Event } from '../../../model/event.ts';
import { tell } from '../../../reports/tell.ts';
import { contractText } from '../../explore/contract-text.ts';
import type { Imported } from '../imported.ts';
import type { InputRecord } from '../input/kinds.ts';
import { placeOf } from '../input/record.ts';
import type { Names } from '../names.ts';
import { draftIncident } from './draft-incident.ts';
import type { Caller, Entry } from './entry.ts';
import { type Breach, changeOf, decidable, findBreach } from './find-breach.ts';
import { findGaps } from './find-gaps.ts';
import { findSigns } from './find-signs.ts';
import { formatTimeline, headerOf, NO_BREACH, placeToShare, REPORT_FILE, spelledTime } from './format-timeline.ts';
import { type Log, readLog } from './read-log.ts';
import { replay } from './replay.ts';
import { similarIncidents } from './similar-incidents.ts';

const INCIDENT_FILE = 'incident.yaml';

export interface RecordsInput {
  records: InputRecord[];
  names: Names;
  /** The imported fleet. It is the state at the time of the export, so no finding rests on its sizes. */
  given?: Given;
  platform?: string;
  /** The output folder, for the commands that the notes suggest. */
  out: string;
}

/**
 * Turns CloudTrail events, scaling activities and audit logs into a timeline and a drafted incident. The log is played
 * twice. What it shows is the timeline, and alone can accuse. What it makes likely is the basis of the draft.
 */
export async function importRecords(input: RecordsInput): Promise<Imported> {
  const { records, names, given, out } = input;
  const log = readLog(records, names, given);
  if (!log.entries.some(({ request, facts, backdated }) => !backdated && (request || facts.length > 0)))
    return {
      files: {},
      notes: ['No timeline: none of the logged events is about a pool, a machine, a Node or an eviction.'],
    };

  const { entries, invariants } = selectContracts(['incidents']);
  const platform = log.platform ?? input.platform ?? 'unknown';
  const header = headerOf({ start: log.start, role: 'autoscaler', platform, invariants: decidable(invariants) });
  const share = placeToShare(records, names);
  const sharedPlace = ({ record }: Entry) => share(record);
  const shown = replay(log, { isAutoscaler: (caller) => caller.isAutoscaler, assume: false, placeOf: sharedPlace });
  const likely = replay(log, { isAutoscaler: likelyAutoscaler(log), assume: true, placeOf: sharedPlace });
  const [breach, suspect] = [findBreach(shown, header), findBreach(likely, header)];
  const isEarlier = suspect && (!breach || suspect.entry.time < breach.entry.time);

  const findings = (place: (entry: Entry) => string) => [
    breach ? `The first write that is shown to break an invariant: ${describe(breach, place)}` : NO_BREACH,
    ...(isEarlier
      ? [`Suspected, but not shown: ${describe(suspect, place)} This assumes ${assumptionsOf(suspect, platform)}.`]
      : []),
  ];
  const gaps = findGaps(log).map((gap) => `Not in the records. ${gap}`);
  const first = isEarlier ? suspect : breach;
  const write = likely.events.find(
    (event) => first && isSameWrite(event, first) && likely.origins.get(event) === first.entry,
  );
  const draft = draftAround(likely.events, write, {
    platform,
    given,
    catalogue: entries.map(({ contract }) => contract),
  });

  const [message = '', ...suspicions] = findings(sharedPlace);
  const verdict = breach ? 'fail' : 'inconclusive';
  const notes = [...suspicions, ...gaps, ...draft.notes];
  const timeline = await formatTimeline({ header, events: shown.events }, { verdict, message, notes });
  return {
    files: { ...timeline, ...(draft.text && { [INCIDENT_FILE]: draft.text }) },
    notes: [
      ...findings(({ record }) => placeOf(record)),
      ...gaps,
      ...draft.notes,
      `The timeline is in ${join(out, REPORT_FILE)}.`,
    ],
  };
}

const isSameWrite = ({ type, pool }: Event, { write }: Breach) => type === write.type && pool === write.pool;

function describe({ violation, write, entry }: Breach, place: (entry: Entry) => string): string {
  return `at ${spelledTime(entry.time)} ${entry.caller?.name} ${tell(write)} (${place(entry)}). ${violation.invariant}: ${violation.because}`;
}

function assumptionsOf({ entry: { caller } }: Breach, platform: string): string {
  return [
    ...(caller?.isAutoscaler ? [] : [`that ${caller?.name} is the autoscaler`]),
    'that the pool had all its machines when the records begin',
    ...(platform === 'aws' ? ['that they were not protected from scale-in'] : []),
  ].join(', and ');
}

/** If no caller says that it is the autoscaler, the likeliest is the one that resizes pools most often. */
function likelyAutoscaler({ entries }: Log): (caller: Caller) => boolean {
  const resizers = entries.flatMap(
    ({ caller, facts }) => (facts.some(({ type }) => type === 'resized') && caller) || [],
  );
  if (entries.some(({ caller }) => caller?.isAutoscaler)) return (caller) => caller.isAutoscaler;
  const counts = new Map<string, number>();
  for (const { name } of resizers) counts.set(name, (counts.get(name) ?? 0) + 1);
  const [busiest] = [...counts].sort((a, b) => b[1] - a[1]);
  return ({ name }) => name === busiest?.[0];
}

/** Drafts around the write that is at fault, or else around the autoscaler's last lowering that had trouble about it. */
function draftAround(
  events: Event[],
  fault: Event | undefined,
  { platform, given, catalogue }: { platform: string; given?: Given; catalogue: Contract[] },
): { text?: string; notes: string[] } {
  const writes = fault
    ? [fault]
    : events
        .filter((event) => event.role && changeOf(event) < 0)
        .slice(-50)
        .reverse();
  const signs = writes
    .map((write) => findSigns(events, write))
    .find((one) => fault || one.shortage || one.stall || one.refusal || one.lostReply || one.restart);
  if (!signs)
    return {
      notes: [
        'No incident was drafted: the records show no lowering with a stall, a shortage, a failed write or a restart around it.',
      ],
    };

  const { document, reasons } = draftIncident(signs, platform, given);
  const comment = [
    'A draft from imported records. Its steps stand for these signs in them:',
    ...reasons.map((reason) => `- ${reason}`),
  ];
  const similar = similarIncidents(contractSchema.parse(document), catalogue, platform);
  return {
    text: `${comment.map((line) => `# ${line}\n`).join('')}${contractText(document)}`,
    notes: [
      `Drafted ${INCIDENT_FILE}, for the platform ${platform}. ${reasons.join(' ')}`,
      ...similar.map(({ name, summary }) => `It looks like ${name}: ${summary}`),
    ],
  };
}
