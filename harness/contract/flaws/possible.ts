import type { Absences } from '../../model/absences.ts';
import { type EventType, isController, type Role } from '../../model/event.ts';
import type { Term } from '../../model/event-fields.ts';
import { absencesOf } from '../../model/roles.ts';
import type { Contract } from '../contract.ts';
import { featuresNeededBy } from '../features-needed.ts';
import { poolsOf } from '../given.ts';
import { spelledOut } from '../steps/await.ts';
import { argumentsOf, resolveStep } from '../steps/index.ts';
import { listOf } from '../terms.ts';
import { patchedObjects, termsOf } from './terms-of.ts';
import type { Words } from './words.ts';

/** What can occur in a run. Where that is in doubt it says that a thing can, so that no sound check is called flawed. */
export interface Possible {
  terms: Record<Term, Words>;
  /** Why no expectation ever sees this type of event, if none does. */
  whyNever(type: EventType): string | undefined;
  /** Why a field of an object, such as `Machine.preserved`, is always false or empty, if it is. */
  whyEmpty(field: string): string | undefined;
  /** Why there is no such field in the role under test, if there is none. */
  whyMissing(field: string): string | undefined;
}

/** A platform's name, with what never occurs on it. */
export type Place = Absences & { name: string };

type Reasons = Partial<Record<string, string | false>>;

const UNSEEN: Reasons = {
  'run.started': 'expectations apply only after it',
  'liveness.offered': 'expectations end before it',
};

/** An invariant applies to contracts that are not at hand too, so only the model and the roles it names limit it. */
export function possibleInAny(contracts: readonly Contract[], roles: readonly Role[] = []): Possible {
  const terms = termsOf(contracts);
  for (const words of Object.values(terms)) words.incomplete = !words.fixed;
  const absences = roles.map(absencesOf);
  const inEveryRole = (type: EventType) =>
    absences.every(({ events }) => events.includes(type)) ? absences[0]?.why : undefined;
  return {
    terms,
    whyNever: (type) => UNSEEN[type] || inEveryRole(type),
    whyEmpty: () => undefined,
    whyMissing: (field) => absences.find(({ fields }) => fields.includes(field))?.why,
  };
}

export function possibleIn(contract: Contract, place?: Place): Possible {
  const terms = termsOf([contract]);
  const steps = contract.steps.map((written) => resolveStep(written).step.name);
  const loads: string[] = [
    ...Object.values(contract.given.pools).flatMap(({ machines }) => machines.flatMap(({ load }) => listOf(load))),
    ...argumentsOf(contract, 'workload').flatMap(({ add, bind, load }) => (add || bind ? [load] : [])),
    ...(patchedObjects(contract, 'Pod').length > 0 ? terms.load.known : []),
  ];
  const onPlatform = (absent: readonly string[] | undefined, word: string, what: string) =>
    absent?.includes(word) ? `${place?.name} has no ${what}` : undefined;
  const ofRole = absencesOf(contract.role);
  const inRole = (absent: readonly string[], word: string) => (absent.includes(word) ? ofRole.why : undefined);
  const inSteps = (step: string) => (steps.includes(step) ? undefined : `this contract has no \`${step}\` step`);

  terms.step.whyAbsent = inSteps;
  terms['fault kind'].whyAbsent = inSteps;
  terms.load.whyAbsent = (load) => (loads.includes(load) ? undefined : `this contract has no ${load} pod`);
  terms.party.whyAbsent = (party) =>
    isController(party) && party !== contract.role && party !== contract.alongside
      ? `no ${party} runs in this contract`
      : undefined;
  terms.phase.whyAbsent = (phase) => onPlatform(place?.phases, phase, `phase ${phase}`);
  terms.request.whyAbsent = (name) =>
    inRole(ofRole.requests, name) ?? onPlatform(place?.requests, name, `request ${name}`);

  const events = absentEvents(contract, loads, terms);
  const whyNever = (type: EventType) =>
    inRole(ofRole.events, type) ?? onPlatform(place?.events, type, `${type} events`) ?? (events[type] || undefined);
  const noSets = onPlatform(place?.events, 'set.resized', 'machine sets');
  const noPods = loads.length === 0 && 'this contract has no pods';
  const noDrift =
    !steps.includes('rollout') &&
    !steps.includes('patch') &&
    poolsOf(contract.given).every(({ revision }) => revision === 1) &&
    'no pool of this contract gets a new template';
  const empty: Reasons = {
    'Machine.preserved': whyNever('machine.preserved'),
    'Machine.failed': terms.phase.whyAbsent('Failed'),
    'Machine.outdated': contract.role === 'provisioner' ? noDrift : (noSets ?? whyNever('set.created')),
    'Machine.pods': noPods,
    'Machine.stoppingPods': noPods,
    'Pool.preserved': whyNever('machine.preserved'),
    'Pool.rollingOut': noSets ?? whyNever('set.created'),
    'Pool.sets': noSets,
  };
  return {
    terms,
    whyNever,
    whyEmpty: (field) => empty[field] || undefined,
    whyMissing: (field) => inRole(ofRole.fields, field),
  };
}

function absentEvents(contract: Contract, loads: string[], terms: Possible['terms']): Reasons {
  const has = (step: 'patch' | 'machine') => argumentsOf(contract, step).length > 0;
  const actions = argumentsOf(contract, 'process').map((args) => (typeof args === 'string' ? args : args.do));
  const workloads = argumentsOf(contract, 'workload');
  const waives = argumentsOf(contract, 'await').some((args) => spelledOut(args).held && spelledOut(args).orAfter);
  const managesMachines = [contract.role, contract.alongside].includes('machine-controller') || has('patch');
  const keepsFailed = Object.values(contract.given.pools).some(({ preserveMax }) => preserveMax);

  const noFaults = terms.fault.known.length === 0 && 'this contract has no fault';
  const noPods = loads.length === 0 && 'this contract has no pods';
  const noNewPods =
    !has('patch') &&
    loads.every((load) => load === 'pinned') &&
    !workloads.some(({ add, bind }) => add || bind) &&
    'this contract adds no pod, and has none that would be replaced';
  const noMachineController = !managesMachines && 'no machine-controller runs in this contract';
  const noPause = !actions.includes('pause') && 'no step pauses a controller';
  const noOperations =
    !featuresNeededBy(contract).includes('operations') && 'this contract does not require the feature operations';
  return {
    ...UNSEEN,
    'operation.started': noOperations,
    'operation.ended': noOperations,
    'pool.created': !has('patch') && 'the pools are there before expectations apply',
    'set.created': noMachineController,
    'machine.preserved': !keepsFailed && noMachineController,
    'machine.released': !keepsFailed && noMachineController,
    'pod.created': noNewPods,
    'pod.bound': noNewPods,
    'pod.evicted': noPods,
    'pod.deleted': noPods,
    'pod.stopped': noPods,
    'pod.killed': noPods,
    'pod.removed':
      noPods ||
      (!workloads.some(({ remove, removePending }) => remove || removePending) &&
        !has('machine') &&
        !has('patch') &&
        'no step removes a pod'),
    'budget.changed': terms.budget.known.length === 0 && 'this contract has no budget',
    'fault.opened': noFaults,
    'fault.fired': noFaults,
    'fault.cleared': noFaults,
    'fault.waived': !waives && 'no `await` has both `held` and `orAfter`',
    'process.killed': !actions.includes('kill') && !actions.includes('restart') && 'no step kills a controller',
    'process.paused': noPause,
    'process.resumed': noPause,
  };
}
