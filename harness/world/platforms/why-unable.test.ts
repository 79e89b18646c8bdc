import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { plan } from '../../commands/run/plan.ts';
import { termsOf } from '../../contract/flaws/terms-of.ts';
import { misspelling } from '../../contract/flaws/words.ts';
import { STEPS } from '../../contract/steps/index.ts';
import { VERBS } from '../../contract/steps/machine.ts';
import { contract, play } from '../../dev/testing/documents.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { EVENT_FIELDS } from '../../model/event-fields.ts';

const MACHINES = [{ count: 2, load: 'pinned' }, { name: 'idle' }, { name: 'light', load: 'movable' }];
const GIVEN = { pools: { workers: { min: 1, machines: MACHINES } }, budgets: { web: { maxUnavailable: 1 } } };

/** One of each step, and of each of its forms that asks something else of a platform. */
const EVERY_STEP = parse(`
- capacity: { pool: workers, remaining: 9 }
- stall: { stage: terminate }
- lag: { request: pool.read, behind: 1s }
- page: { size: 1 }
- fail: { operation: delete, times: 1 }
- reject: { request: set.lower, status: 500, times: 1 }
- hold: { request: write, at: before, for: 1s }
- workload: { add: 1 }
- scale: { pool: workers, by: 1 }
- scale: { pool: workers, maxSurge: 2 }
- rollout: { pool: workers }
- patch: { node: idle, merge: { metadata: { labels: { a: b } } } }
- patch: { machine: idle, merge: { metadata: { labels: { a: b } } } }
- patch: { pool: workers, merge: { metadata: { labels: { a: b } } } }
- health: { machine: idle, ready: false }
- machine: { launch: late, pool: workers }
- machine: { register: idle }
- machine: { mark: idle }
- machine: { unmark: idle }
- machine: { preserve: idle }
- machine: { release: idle }
- machine: { finish: idle }
- machine: { interrupt: workers-1 }
- machine: { vanish: workers-2 }
- process: restart
- advance: 5s
- await: { loops: 1 }
- settle
`);

const labelOf = (step) => {
  const [name, args] = Object.entries(step)[0];
  return name === 'scale' ? 'maxSurge' : name === 'machine' || name === 'patch' ? Object.keys(args)[0] : name;
};

async function unsupportedAmong(changes, role, platform) {
  const files = changes.map((change, index) => [
    `${100 + index}.yaml`,
    contract({ name: `test/n${index}`, role, given: GIVEN, ...change }),
  ]);
  const trials = await plan({ contracts: [scratch(Object.fromEntries(files))()], platform });
  return trials.map(({ unsupported }) => unsupported);
}

test('the list of steps below is whole', () => {
  const text = JSON.stringify([...EVERY_STEP, { clear: 'stall' }]);
  expect([...STEPS.map(({ name }) => name), ...VERBS].filter((word) => !text.includes(`"${word}"`))).toEqual([]);
});

describe.each([
  ['autoscaler', 'aws', 'fail reject maxSurge rollout machine pool mark unmark preserve release'],
  ['autoscaler', 'azure', 'lag reject maxSurge rollout machine pool mark unmark preserve release'],
  ['autoscaler', 'rancher', 'lag fail reject maxSurge rollout preserve release'],
  ['autoscaler', 'cluster-api', 'lag fail rollout preserve release'],
  ['autoscaler', 'gardener', 'lag fail rollout preserve release'],
  ['machine-controller', 'cluster-api', 'lag fail launch preserve release'],
  ['machine-controller', 'gardener', 'lag fail launch'],
])('with the %s on %s', (role, platform, expected) => {
  test('each step is either unsupported before the run, or performed', async () => {
    const reasons = await unsupportedAmong(
      EVERY_STEP.map((step) => ({ steps: [step] })),
      role,
      platform,
    );
    expect(
      EVERY_STEP.filter((_, index) => reasons[index])
        .map(labelOf)
        .join(' '),
    ).toBe(expected);

    const steps = EVERY_STEP.filter((_, index) => !reasons[index]).toSpliced(-1, 0, { clear: 'stall' });
    const { all, events, header } = await play({ role, given: GIVEN, steps }, { platform });
    expect(events.at(-1)).toMatchObject({ outcome: 'completed' });
    expect(all('step')).toHaveLength(steps.length);
    expect(surprisesIn(events, header.contract)).toEqual([]);
  });
});

/** What a run has produced although `lint` would say that it cannot. */
function surprisesIn(events, contract) {
  const terms = termsOf([contract]);
  const KINDS = { bool: 'boolean', int: 'number', count: 'number', text: 'string' };
  const fits = (type, value) =>
    Array.isArray(type)
      ? value.every((item) => fits(type[0], item))
      : type in KINDS
        ? typeof value === KINDS[type]
        : type !== undefined && !misspelling(terms[type], '==', value);
  return events.flatMap((event) => {
    const { subjects = [], creates, ...sides } = EVENT_FIELDS[event.type];
    const named = ['pool', 'set', 'machine', 'pod'].filter((subject) => event[subject]);
    return [
      ...named.filter((one) => ![...subjects, creates].includes(one) || !fits(one, event[one])),
      ...['before', 'after'].flatMap((side) =>
        Object.entries(event[side] ?? {}).filter(([field, value]) => !fits(sides[side]?.[field], value)),
      ),
    ].map((what) => `${event.type}: ${what}`);
  });
}

test.each([
  ['aws', { machines: [{ name: 'a', phase: 'Pending' }] }, '`phase: Pending`, which aws cannot do'],
  ['aws', { machineSize: { cpu: 500 }, machines: [{ name: 'a' }] }, 'no instance type has 500 CPUs'],
  ['aws', { zones: ['Zone_A'], machines: [{ name: 'a' }] }, 'which AWS cannot have'],
  ['rancher', { machines: [{ name: 'a', revision: 2 }] }, '`revision`, which rancher cannot do'],
  ['gardener', { machines: [{ name: 'a', revision: 2 }] }, 'gardener cannot do under the autoscaler'],
  ['cluster-api', { protected: true }, '`protected`'],
  ['cluster-api', { preserveMax: 1 }, '`preserveMax`'],
])('a fleet that %s cannot build is unsupported: %j', async (platform, workers, message) => {
  const reasons = await unsupportedAmong([{ given: { pools: { workers } } }], 'autoscaler', platform);
  expect(reasons).toEqual([expect.stringContaining(message)]);
});

test("a patch of another platform's object is unsupported", async () => {
  const object = { apiVersion: 'machine.sapcloud.io/v1alpha1', kind: 'Machine', resource: 'machines', name: 'idle' };
  const reasons = await unsupportedAmong([{ steps: [{ patch: { object, merge: {} } }] }], 'autoscaler', undefined);
  expect(reasons.map(Boolean)).toEqual([true, true, true, true, false]);
});
