import { didYouMean } from '../system/files/did-you-mean.ts';
import type { Path, Problem } from '../system/files/read-yaml.ts';
import { checkExpression, type Names } from './check-expression.ts';
import { checkGiven } from './check-given.ts';
import { checkRole } from './check-role.ts';
import { checkSize } from './check-size.ts';
import type { Contract } from './contract.ts';
import type { Expectation } from './expectation.ts';
import { launchedByPlatform, patchedObjects } from './flaws/terms-of.ts';
import { mayBeGenerated } from './flaws/words.ts';
import { poolsOf } from './given.ts';
import { argumentsOf, resolveStep } from './steps/index.ts';
import { listOf } from './terms.ts';

/** Finds what a schema cannot: names that nothing declares, and expressions that do not type-check. */
export function checkContract(contract: Contract): Problem[] {
  const tooLarge = checkSize(contract);
  if (tooLarge) return [tooLarge];
  const problems = [...checkGiven(contract.given), ...checkRole(contract)];
  const report = (path: Path, message: string | undefined | false) => message && problems.push({ path, message });
  const names = {
    pools: new Set<string>(),
    machines: new Set<string>(),
    faults: new Set<string>(),
    budgets: new Set([
      ...Object.keys(contract.given.budgets ?? {}),
      ...patchedObjects(contract, 'PodDisruptionBudget'),
    ]),
  };
  const workloads = new Set<string>();
  const declare = (known: Set<string>, name: string, what: string) =>
    known.size === known.add(name).size && `there is already a ${what} "${name}". Give this one another name.`;
  const lookUp = (known: Set<string>, name: string, what: string) =>
    !known.has(name) && `there is no ${what} "${name}" at this point.${didYouMean(name, known)}`;

  for (const pool of poolsOf(contract.given)) {
    const path = ['given', 'pools', pool.name];
    names.pools.add(pool.name);
    workloads.add(pool.serves);
    report(path, pool.min > pool.max && `min (${pool.min}) is above max (${pool.max}).`);
    report(
      path,
      pool.desired > pool.max && `the pool has ${pool.desired} machines, but max is ${pool.max}. Raise max.`,
    );
    for (const machine of pool.machines)
      report([...path, 'machines'], declare(names.machines, machine.name, 'machine'));
  }

  // A machine controller makes up the names of new machines. Anywhere else the platform numbers them.
  const generated = [contract.role, contract.alongside].includes('machine-controller')
    ? []
    : [...names.pools].map(launchedByPlatform);
  const isLaunched = (name: string) => mayBeGenerated({ generated }, '==', name);

  const apps = appsOf(contract);
  for (const [name, { app }] of Object.entries(contract.given.budgets ?? {})) {
    const none = app
      ? `no pod has the app "${app}".${didYouMean(app, apps)}`
      : 'no pod is `movable`. Give the budget an `app`.';
    report(['given', 'budgets', name], !apps.has(app ?? ANY_MOVABLE) && `this budget covers nothing: ${none}`);
  }

  const uses = contract.steps.map(resolveStep).map(({ step, args }) => step.uses?.(args) ?? {});
  uses.forEach((use, index) => {
    const path = ['steps', index];
    for (const name of listOf(use.pool)) report(path, lookUp(names.pools, name, 'pool'));
    for (const name of listOf(use.workload)) report(path, lookUp(workloads, name, 'pool that serves'));
    for (const name of listOf(use.machine)) report(path, !isLaunched(name) && lookUp(names.machines, name, 'machine'));
    for (const name of listOf(use.fault)) report(path, lookUp(names.faults, name, 'fault'));
    if (use.newMachine) report(path, declare(names.machines, use.newMachine, 'machine'));
    if (use.newFault) report(path, declare(names.faults, use.newFault, 'fault'));
    report(
      path,
      use.role && ![contract.role, contract.alongside].includes(use.role) && `no ${use.role} runs in this contract.`,
    );
  });
  uses.forEach(({ expression, onEvent }, index) => {
    if (expression) report(['steps', index], checkExpression(expression, names, { onEvent }));
  });

  report(['alongside'], contract.alongside === contract.role && 'alongside must name the other role.');
  report(
    ['kind'],
    (contract.kind === 'Incident') !== Boolean(contract.incident) && '`kind: Incident` and `incident` go together.',
  );
  return [...problems, ...checkExpectations(contract.expect, names)];
}

export function checkExpectations(expectations: Expectation[], names: Names): Problem[] {
  return expectations.flatMap((expectation, index) => {
    const check = (key: string, source: string | undefined, options: Parameters<typeof checkExpression>[2]) => {
      const message = source && checkExpression(source, names, options);
      return message ? [{ path: ['expect', index, key], message: `${key}: ${message}` }] : [];
    };
    const onEvent = expectation.on !== undefined;
    return [
      ...(['always', 'never', 'eventually', 'finally'] as const).flatMap((key) =>
        check(key, expectation[key], { onEvent }),
      ),
      ...check('count', expectation.count?.where, { onEvent: true }),
      ...check('count', expectation.count?.per, { onEvent: true, anyType: true }),
      ...(expectation.order ?? []).flatMap(({ where }) => check('order', where, { onEvent: true })),
    ];
  });
}

/** Stands among the apps for what a budget without an `app` selects. */
const ANY_MOVABLE = '*';

function appsOf(contract: Contract): Set<string> {
  const groups = Object.values(contract.given.pools).flatMap((pool) => pool.machines);
  return new Set(
    [...groups, ...argumentsOf(contract, 'workload')].flatMap(({ app, load }) => [
      ...listOf(app),
      ...(listOf(load).includes('movable') ? [ANY_MOVABLE] : []),
    ]),
  );
}
