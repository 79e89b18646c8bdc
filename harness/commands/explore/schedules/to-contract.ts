import { listOf } from '../../../contract/terms.ts';
import type { Feature } from '../../../model/features.ts';
import type { Document, WrittenStep } from '../document.ts';
import { fromFleet } from './from-fleet.ts';
import { featureFor, pick, plays, type StepContext } from './operation-kind.ts';
import { FREEZE_LEADER, isPossible, OPERATIONS, TAKEOVER } from './operations.ts';
import { causeOf, labelOf, REQUEST_FAULTS, retriesOf } from './request-faults.ts';
import type { Operation, RequestFault, Schedule } from './schedule.ts';
import type { Setting } from './setting.ts';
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
const BUDGET = { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', resource: 'poddisruptionbudgets', name: 'web' };
const budgetOn = (app: string, rest = {}) => ({
  patch: { object: BUDGET, merge: { spec: { selector: { matchLabels: { app } }, ...rest } } },
});

/**
 * Turns a schedule into a contract. The rules of fairness are applied here, so that they also hold for shrunk
 * schedules. A machine controller cannot make its writes conditional on the pool or on a Node. An operation that could
 * invalidate such a write therefore waits until the controller is at rest, and never overtakes a request in flight.
 * The same holds for a provisioner, which cannot make a launch conditional on the room in its pool.
 */
export function toContract({ pools: drafts, entries }: Schedule, setting: Setting): GeneratedContract {
  const { role, alongside, replicas = 1, fleet } = setting;
  const requires = new Set<Feature>();
  const use = (feature: Feature) => setting.features.includes(feature) && Boolean(requires.add(feature));
  const { given, pools, machines, traits } = fleet ? fromFleet(drafts, fleet) : toGiven(drafts, setting, use);
  const groups = Object.values(given.pools).flatMap((pool) => pool.machines ?? []);
  const steps: WrittenStep[] = [];
  const factors: Factor[] = traits.map((trait) => ({ kind: trait, label: trait, cause: trait }));
  const names = new Map<string, number>();
  const writesUnconditionally = plays(setting, 'machine-controller');
  let open: string[] = [];
  let hasBudget = false;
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

  /**
   * A budget may rightly hold up a drain for ever, so it ends with the faults. It is made to select nothing, because
   * even `minAvailable: 0` refuses every eviction while none of its pods is Ready.
   */
  function liftBudget(): WrittenStep[] {
    const lifting = hasBudget ? [budgetOn('none')] : [];
    hasBudget = false;
    return lifting;
  }

  function budget(minAvailable: string) {
    const covered = groups.filter(({ load }) => load === 'movable');
    if (covered.length === 0) return undefined;
    for (const group of covered) group.app = BUDGET.name;
    hasBudget = true;
    return budgetOn(BUDGET.name, { minAvailable });
  }

  function close(): WrittenStep[] {
    const faults = open.splice(0);
    return [...(faults.length > 0 ? [{ clear: faults.length > 1 ? faults : faults[0] }] : []), ...liftBudget()];
  }

  function addOperation({ name, target, amount }: Operation, midRequest = false) {
    if (!isPossible(name, setting)) return;
    const { invalidatesWrites, takesRoom, takesTime, restarts, isOrdinary, step } = OPERATIONS[name];
    const overtakesLaunches = takesRoom && role === 'provisioner';
    if (overtakesLaunches && midRequest) return;
    let fault: string | undefined;
    const context: StepContext = {
      ...{ amount, setting, pool: pick(pools, target), machine: pick(machines, target), machines, close, budget },
      latestFault: open.at(-1),
      open(kind) {
        fault = unique(kind);
        open.push(fault);
        return { as: fault, optional: true };
      },
      newMachine: () => unique('late'),
    };
    const written = listOf<WrittenStep>(step(context));
    if (written.length === 0) return;
    const feature = featureFor(OPERATIONS[name], role);
    if (feature) use(feature);
    if (name === 'interrupt') for (const group of groups) group.spot = true;
    if ((overtakesLaunches || (invalidatesWrites && writesUnconditionally)) && !atRest && !midRequest) steps.push(REST);
    if (restarts) beforeRestart();
    if (!['wait', 'effect', 'removal', 'heal'].includes(name))
      factors.push({ kind: name, label: name, cause: isOrdinary ? undefined : name, step: steps.length, fault });
    steps.push(...written);
    hasSynced ||= name === 'wait';
    started ||= takesTime === true;
    atRest = !started || (name === 'wait' && amount < 2) || (atRest && fault !== undefined);
  }

  function addRequestFault({ fault, request, skip, meanwhile }: RequestFault) {
    const {
      step: [step, args],
      lasts,
      next,
    } = REQUEST_FAULTS[fault];
    if (next === 'freeze' && replicas < 2) return;
    const as = unique(fault);
    if (fault === LAG && !hasSynced) steps.push({ await: { loops: 1 } });
    factors.push({
      kind: fault,
      label: labelOf(fault, request),
      cause: causeOf(fault, request),
      step: steps.length,
      fault: as,
    });
    const duration = lasts && { for: lasts === 'brief' ? BRIEF : LONG[setting.cheapTime ? 'simulated' : 'real'] };
    steps.push({ [step]: { request, ...(skip > 0 && { skip }), ...args, ...duration, as, optional: true } });
    started = true;
    atRest = false;
    if (fault === LAG) return void open.push(as);
    if (next === 'lose-retries') {
      open.push(`${as}-retries`);
      steps.push(retriesOf(request, as));
    }
    steps.push({ await: { held: as, orAfter: 'horizon' } });
    // The final `settle` would end the loss of replies before the first retry.
    if (next === 'lose-retries') steps.push({ advance: '1m' });
    if (next === 'crash' || next === 'freeze') beforeRestart();
    if (next === 'crash') steps.push({ process: 'restart' });
    if (next === 'freeze') steps.push(FREEZE_LEADER, TAKEOVER, { clear: as }, { process: 'resume' });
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
  steps.push(...liftBudget());
  const document: Document = {
    apiVersion: 'scalesafe/v1',
    kind: 'Contract',
    name: 'explored/schedule',
    summary: 'The invariants hold.',
    role,
    ...(alongside && { alongside }),
    ...(replicas > 1 && { replicas }),
    ...(requires.size > 0 && { requires: [...requires] }),
    given,
    steps: [...steps, 'settle'],
  };
  return { document, starts: [...starts, steps.length], factors };
}
