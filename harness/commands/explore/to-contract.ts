import type { Feature } from '../../model/features.ts';
import type { Document, WrittenStep } from './document.ts';
import { fromFleet } from './from-fleet.ts';
import { OPERATIONS, pick, type StepContext } from './operations.ts';
import { REQUEST_FAULTS } from './request-faults.ts';
import type { Operation, RequestFault, Schedule, Setting } from './schedule.ts';
import { toGiven } from './to-given.ts';

/** The contract that a schedule gives, with what is needed to relate a run of it back to the schedule. */
export interface GeneratedContract {
  document: Document;
  /** The index of each entry's first step, and then that of the last `settle`. */
  starts: number[];
  factors: Factor[];
}

/** Something that a contract does apart from waiting. */
export interface Factor {
  kind: string;
  label: string;
  /** What it is called as a cause of failure. Ordinary work, such as new pods, is no cause and has no such name. */
  cause?: string;
  /** The index of its step. A trait of the fleet has none. */
  step?: number;
  /** The name of its fault. It counts only if that fault fires. */
  fault?: string;
}

const LAG = 'stale-watch';
const BRIEF = '1s';
const LONG = { simulated: '70s', real: '4s' };
const REST = { await: { loops: 3 } };

/**
 * Turns a schedule into a contract. The rules of fairness are applied here, so that they also hold for shrunk
 * schedules. A machine controller cannot make its writes conditional on the pool or on a Node. An operation that could
 * invalidate such a write therefore waits until the controller is at rest, and never overtakes a request in flight.
 */
export function toContract({ pools: drafts, entries }: Schedule, setting: Setting): GeneratedContract {
  const requires = new Set<Feature>();
  const use = (feature: Feature) => setting.features.includes(feature) && Boolean(requires.add(feature));
  const { given, pools, machines } = setting.fleet ? fromFleet(drafts, setting.fleet) : toGiven(drafts, setting, use);
  const steps: WrittenStep[] = [];
  const factors: GeneratedContract['factors'] = [];
  const names = new Map<string, number>();
  let open: string[] = [];
  const writesUnconditionally = setting.role === 'machine-controller';
  let started = false;
  let atRest = true;
  let hasSynced = false;

  function unique(name: string): string {
    const count = (names.get(name) ?? 0) + 1;
    names.set(name, count);
    return count > 1 ? `${name}-${count}` : name;
  }

  /**
   * Clears lagging watches before a restart. A client may fill its caches from a watch, so a watch that lags from the
   * start would keep the controller from ever working.
   */
  function beforeRestart() {
    const lags = open.filter((fault) => fault.startsWith(LAG));
    open = open.filter((fault) => !lags.includes(fault));
    if (lags.length > 0) steps.push({ clear: lags });
    hasSynced = false;
  }

  function addOperation({ name, target, amount }: Operation, midRequest = false) {
    const { needs, invalidatesWrites, takesTime, isOrdinary, step } = OPERATIONS[name];
    if (needs && !use(needs)) return;
    let fault: string | undefined;
    const context: StepContext = {
      amount,
      pool: pick(pools, target),
      machine: pick(machines, target),
      machines,
      open(kind) {
        fault = unique(kind);
        open.push(fault);
        return { as: fault, optional: true };
      },
      close: () => open.splice(0),
      newMachine: () => unique('late'),
    };
    const written = step(context);
    if (!written) return;
    if (invalidatesWrites && writesUnconditionally && !atRest && !midRequest) steps.push(REST);
    if (name === 'restart') beforeRestart();
    steps.push(written);
    hasSynced ||= name === 'wait';
    if (!['wait', 'removal', 'heal'].includes(name))
      factors.push({ kind: name, label: name, cause: isOrdinary ? undefined : name, step: steps.length - 1, fault });
    started ||= takesTime === true;
    atRest = !started || (name === 'wait' && amount < 2) || (atRest && fault !== undefined);
  }

  function addRequestFault({ fault, request, skip, meanwhile }: RequestFault) {
    const {
      step: [step, args],
      lasts,
      crashes,
      family = fault,
    } = REQUEST_FAULTS[fault];
    const as = unique(fault);
    if (fault === LAG && !hasSynced) steps.push({ await: { loops: 1 } });
    const duration = lasts && { for: lasts === 'brief' ? BRIEF : LONG[setting.cheapTime ? 'simulated' : 'real'] };
    steps.push({ [step]: { request, ...(skip > 0 && { skip }), ...args, ...duration, as, optional: true } });
    const label = `${family} at ${request}`;
    // A race has the same cause whichever request opens its window, and so has a crash.
    const cause = crashes ? 'restart' : lasts ? 'delay' : label;
    factors.push({ kind: fault, label, cause, step: steps.length - 1, fault: as });
    started = true;
    atRest = false;
    if (fault === LAG) return void open.push(as);
    steps.push({ await: { held: as, orAfter: 'horizon' } });
    if (crashes) {
      beforeRestart();
      steps.push({ process: 'restart' });
    }
    if (!lasts) return;
    const hasLanded = fault !== 'late-request' && !request.endsWith('read');
    for (const operation of meanwhile) {
      const { invalidatesWrites, takesTime } = OPERATIONS[operation.name];
      if (!takesTime && (hasLanded || !(invalidatesWrites && writesUnconditionally))) addOperation(operation, true);
    }
    steps.push({ await: `!faults['${as}'].open` });
  }

  const starts = entries.map((entry) => {
    const start = steps.length;
    if ('name' in entry) addOperation(entry);
    else addRequestFault(entry);
    return start;
  });
  const document: Document = {
    apiVersion: 'scalesafe/v1',
    kind: 'Contract',
    name: 'explored/schedule',
    summary: 'The invariants hold.',
    role: setting.role,
    ...(requires.size > 0 && { requires: [...requires] }),
    given,
    steps: [...steps, 'settle'],
  };
  return { document, starts: [...starts, steps.length], factors };
}
