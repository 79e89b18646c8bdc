import type { Feature } from '../../model/features.ts';
import { ACTS, type Cue, pick } from './acts.ts';
import { MISHAPS } from './mishaps.ts';
import type { Act, Aim, Document, Schedule, Setting, WrittenStep } from './schedule.ts';
import { spellFleet } from './spell-fleet.ts';

/** A schedule as a contract. */
export interface Script {
  document: Document;
  /** The index of each move's first step, and then that of the last `settle`. */
  starts: number[];
  /** What it does, beside waiting. A fault has its name here, and counts only if it fires. */
  ingredients: { kind: string; label: string; aimed?: boolean; fault?: string }[];
}

const LAG = 'stale-watch';
const BRIEF = '1s';
const LONG = { virtual: '70s', real: '4s' };
const REST = { await: { loops: 3 } };

/**
 * Fairness is enforced here, so that it survives shrinking. A machine controller cannot make its writes conditional on
 * the pool or on a Node. So what overrules it waits until it is at rest, and never overtakes a request on its way.
 */
export function spell({ pools: drafts, moves }: Schedule, setting: Setting): Script {
  const requires = new Set<Feature>();
  const use = (feature: Feature) => setting.features.includes(feature) && Boolean(requires.add(feature));
  const { given, pools, machines } = spellFleet(drafts, setting, use);
  const steps: WrittenStep[] = [];
  const ingredients: Script['ingredients'] = [];
  const names = new Map<string, number>();
  let open: string[] = [];
  const canBeOverruled = setting.role === 'machine-controller';
  let started = false;
  let atRest = true;
  let hasSynced = false;

  function unique(name: string): string {
    const count = (names.get(name) ?? 0) + 1;
    names.set(name, count);
    return count > 1 ? `${name}-${count}` : name;
  }

  /** A client may fill its caches from a watch, so one that lags from the start would keep it from ever working. */
  function beforeRestart() {
    const lags = open.filter((fault) => fault.startsWith(LAG));
    open = open.filter((fault) => !lags.includes(fault));
    if (lags.length > 0) steps.push({ clear: lags });
    hasSynced = false;
  }

  function spellAct({ act, target, amount }: Act, midRequest = false) {
    const { needs, overrules, takesTime, step } = ACTS[act];
    if (needs && !use(needs)) return;
    let fault: string | undefined;
    const cue: Cue = {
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
    const written = step(cue);
    if (!written) return;
    if (overrules && canBeOverruled && !atRest && !midRequest) steps.push(REST);
    if (act === 'restart') beforeRestart();
    steps.push(written);
    hasSynced ||= act === 'wait';
    if (act !== 'wait' && act !== 'heal') ingredients.push({ kind: act, label: act, fault });
    started ||= takesTime === true;
    atRest = !started || (act === 'wait' && amount < 2) || (atRest && fault !== undefined);
  }

  function spellAim({ mishap, request, skip, meanwhile }: Aim) {
    const { fault, lasts, crashes, family = mishap } = MISHAPS[mishap];
    const [step, args] = fault;
    const as = unique(mishap);
    if (mishap === LAG && !hasSynced) steps.push({ await: { loops: 1 } });
    const duration = lasts && { for: lasts === 'brief' ? BRIEF : LONG[setting.virtual ? 'virtual' : 'real'] };
    steps.push({ [step]: { request, ...(skip > 0 && { skip }), ...args, ...duration, as, optional: true } });
    ingredients.push({ kind: mishap, label: `${family} at ${request}`, aimed: true, fault: as });
    started = true;
    atRest = false;
    if (mishap === LAG) return void open.push(as);
    steps.push({ await: { held: as, orAfter: '16m' } });
    if (crashes) {
      beforeRestart();
      steps.push({ process: 'restart' });
    }
    if (!lasts) return;
    const hasLanded = mishap !== 'late-request' && !request.endsWith('read');
    for (const act of meanwhile) {
      const { overrules, takesTime } = ACTS[act.act];
      if (!takesTime && (hasLanded || !(overrules && canBeOverruled))) spellAct(act, true);
    }
    steps.push({ await: `!faults['${as}'].open` });
  }

  const starts = moves.map((move) => {
    const start = steps.length;
    if ('act' in move) spellAct(move);
    else spellAim(move);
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
  return { document, starts: [...starts, steps.length], ingredients };
}
