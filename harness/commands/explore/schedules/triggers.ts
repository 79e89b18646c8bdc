import { changesFleet, type Event, type Role } from '../../../model/event.ts';
import type { RequestName } from '../../../model/request-names.ts';
import type { RequestKind } from './request-faults.ts';

/** A request that a run sent, and that could trigger a fault in a variant of that run. */
export interface Trigger {
  request: RequestName;
  kind: RequestKind;
  /**
   * The index of the schedule's entry that was under way. `skip` counts the earlier requests of this name during it.
   */
  entry: number;
  skip: number;
  weight: number;
  /** For a read, the write that followed it. */
  leadsTo?: RequestName;
}

/** How many of the reads just before a write are taken to have possibly led to it. */
const READS_BEHIND = 6;
/** The weight of each of those reads, as a share of that of the write. */
const SHARE_OF_READ = 0.15;
/** Only the first few writes of one name during one entry become triggers. Later ones would add little. */
const MAX_SKIP = 12;
/** A run's triggers are kept for as long as it may be varied, so their number has a limit. */
const MAX_TRIGGERS = 150;

/** Writes that can remove a machine get the highest weight, and writes that do not concern the fleet the lowest. */
function weightOf(name: string): number {
  if (/\.(lower|delete)$/.test(name)) return 16;
  if (/\.(raise|mark|create|record)$/.test(name)) return 6;
  return name.includes('.') ? 1.5 : 0.5;
}

/**
 * Lists the possible triggers in a run: every write, the reads just before a write that changed the fleet, the first
 * read of each name, and the watches of machines, Nodes and pods.
 */
export function triggersOf(events: readonly Event[], starts: readonly number[], tested: Role): Trigger[] {
  const effective = new Set(events.filter((event) => event.role && changesFleet(event)).map(({ cause }) => cause));
  const triggers: Trigger[] = [];
  const known = new Set<string>();
  let reads: Trigger[] = [];
  let counts = new Map<string, number>();
  let step = -1;
  let entry = 0;
  for (const { type, seq, role, request } of events) {
    // The last piece of work is offered only after the contract, so no step can reach the requests that it leads to.
    if (type === 'liveness.offered') break;
    if (type === 'step' && starts.includes(++step)) {
      entry = starts.lastIndexOf(step);
      counts = new Map();
    }
    if (type === 'process.started') known.clear();
    if (!request || role !== tested || request.names[0]?.startsWith('lease.')) continue;
    const name = request.names[0] as RequestName;
    const seen = { request: name, entry, skip: counts.get(name) ?? 0 };
    for (const one of request.names) counts.set(one, (counts.get(one) ?? 0) + 1);
    if (request.names.includes('write')) {
      const weight = weightOf(name);
      const behind = effective.has(seq) ? reads.splice(0) : [];
      triggers.push(...behind.map((read) => ({ ...read, leadsTo: name, weight: weight * SHARE_OF_READ })));
      triggers.push({ ...seen, kind: 'write', weight });
    } else if (request.summary.startsWith('WATCH')) {
      // A lagging watch of pools or sets would hide the probes that show an event-driven controller's turns.
      if (/^(machine|claim|node|pod)\./.test(name)) triggers.push({ ...seen, skip: 0, kind: 'watch', weight: 1 });
    } else if (name === 'read') continue;
    else if (known.size < known.add(name).size) triggers.push({ ...seen, kind: 'first', weight: 1 });
    else reads = [...reads.slice(1 - READS_BEHIND), { ...seen, kind: 'read', weight: 0 }];
  }
  return thinned(triggers.filter(({ kind, skip }) => kind === 'read' || skip <= MAX_SKIP));
}

/** Triggers at one site probably come from the same place in the controller's code. */
export const siteOf = ({ kind, request, leadsTo }: Trigger): string =>
  `${kind} ${request}${leadsTo ? ` before ${leadsTo}` : ''}`;

/** Keeps as many triggers of each site as fit, so that frequent requests early in a run crowd out no late one. */
function thinned(triggers: Trigger[]): Trigger[] {
  const counts = new Map<string, number>();
  const ranks = triggers.map(siteOf).map((site) => counts.set(site, (counts.get(site) ?? 0) + 1).get(site) ?? 0);
  const tooMany = ranks.toSorted((a, b) => a - b)[MAX_TRIGGERS] ?? Number.POSITIVE_INFINITY;
  return triggers.filter((_, index) => (ranks[index] ?? 0) < Math.max(2, tooMany));
}
