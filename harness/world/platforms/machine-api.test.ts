import { expect, test } from 'vitest';
import { setUpCluster, WIDGET } from '../gateway/testing/set-up-cluster.ts';
import { machineNamer } from './machine-api.ts';

const ONE = `${WIDGET}/one`;
const ELSEWHERE = { kind: { apiVersion: 'other.example.com/v1', resource: 'widgets' } };
const APPLY = 'apply-patch+yaml';
const TWO = 'metadata: { name: two, labels: { a.io/pool: workers } }\nspec: { replicas: 1 }';

/** Names a request when the Widgets are the platform's pools, sets or machines. The Widget `one` has 3 replicas. */
async function named(subject, method, path, body, type) {
  const { send } = await setUpCluster((widgets) => ({
    namer: machineNamer({
      pools: ELSEWHERE,
      machines: ELSEWHERE,
      [subject]: widgets,
      poolOf: ({ metadata }) => metadata.labels?.['a.io/pool'],
      isMarked: ({ metadata }) => metadata.annotations?.mark !== undefined,
    }),
  }));
  const { names, pool, machine } = (await send(method, path, body, { type })).exchange;
  return [names[0], pool, machine].filter(Boolean).join(' ');
}

test.each([
  ['machines', 'PATCH', `${WIDGET}/two`, TWO, APPLY, 'machine.create workers two'],
  ['machines', 'POST', WIDGET, TWO, 'yaml', 'machine.create workers two'],
  ['machines', 'PATCH', `${WIDGET}/two`, {}, undefined, 'machine.write two'],
  ['machines', 'PATCH', ONE, 'metadata: { annotations: { mark: a } }', APPLY, 'machine.mark workers one'],
  [
    'machines',
    'PATCH',
    ONE,
    [{ op: 'add', path: '/metadata/annotations', value: { mark: '' } }],
    'json-patch+json',
    'machine.mark workers one',
  ],
  ['machines', 'DELETE', `${WIDGET}?labelSelector=a.io/pool`, undefined, undefined, 'machine.delete workers one'],
  ['machines', 'DELETE', `${ONE}?dryRun=All`, undefined, undefined, 'write'],
  ['sets', 'PATCH', `${WIDGET}/two`, TWO, APPLY, 'set.raise workers'],
  ['sets', 'PATCH', ONE, 'spec: { replicas: 2 }', APPLY, 'set.lower workers'],
  ['pools', 'PUT', `${ONE}/scale`, { metadata: { name: 'one' }, spec: {} }, undefined, 'pool.lower one'],
  ['pools', 'PATCH', `${ONE}/scale`, { spec: { replicas: 4 } }, undefined, 'pool.raise one'],
  ['pools', 'PATCH', `${ONE}/status`, { spec: { replicas: 4 } }, undefined, 'pool.write one'],
  ['pools', 'GET', `${ONE}/scale`, undefined, undefined, 'pool.read one'],
])('for %s, %s %s with %j as %s is "%s"', async (subject, method, path, body, type, expected) => {
  expect(await named(subject, method, path, body, type)).toBe(expected);
});
