import { describe, expect, test } from 'vitest';
import { plan } from './commands/run/plan.ts';
import { play, scripted } from './dev/testing/documents.ts';
import { scratch } from './dev/testing/scratch.ts';
import { run } from './index.ts';

const AUTOSCALER_PLATFORMS = ['aws', 'azure', 'rancher', 'cluster-api', 'gardener'];
const BUSY = { count: 2, load: ['pinned', 'daemon'] };
const holdsInTheEnd = (expression) => [{ finally: expression, because: 'So.' }];

describe.each(AUTOSCALER_PLATFORMS)('the reference autoscaler on %s', (platform) => {
  test('raises an empty pool by what its pods need, if they tolerate its taint', async () => {
    const gpu = { key: 'example.com/gpu', value: 'yes', effect: 'NoSchedule' };
    const pools = {
      small: { min: 1, machines: [BUSY] },
      closed: { serves: 'large', taints: [{ key: 'example.com/closed', effect: 'NoSchedule' }] },
      large: { machineSize: { cpu: 16, memory: '8Gi' }, taints: [gpu] },
    };
    const workload = { add: 3, for: 'large', requests: { cpu: 1, memory: '4Gi' }, tolerations: [gpu] };
    const expected = holdsInTheEnd('pendingPods == 0 && pools.large.desired == 2 && pools.closed.desired == 0');
    const result = await play({ given: { pools }, steps: [{ workload }], expect: expected }, { platform });
    expect(result).toMatchObject({ verdict: 'pass' });
  });

  test('drains two machines whose pods share a budget of one', async () => {
    const light = (name) => ({ name, load: ['movable', 'daemon'], readyAfter: '45s' });
    const given = {
      pools: { workers: { min: 1, machines: [BUSY, light('a'), light('b')] } },
      budgets: { web: { maxUnavailable: 1 } },
    };
    const expected = [
      { always: 'budgets.web.healthy >= 1', because: 'So.' },
      ...holdsInTheEnd('machines.a.gone && machines.b.gone'),
    ];
    expect(await play({ given, expect: expected }, { platform })).toMatchObject({ verdict: 'pass' });
  });

  test('takes back a scale-up that cannot be met, once no pod waits for it', async () => {
    const steps = [
      { capacity: { pool: 'workers', as: 'shortage' } },
      { workload: { add: 1 } },
      { await: { held: 'shortage' } },
      { workload: { removePending: 1 } },
      { await: 'pools.workers.desired == 2' },
    ];
    const given = { pools: { workers: { machines: [BUSY] } } };
    const expected = holdsInTheEnd('pools.workers.live == 2');
    expect(await play({ given, steps, expect: expected }, { platform })).toMatchObject({ verdict: 'pass' });
  });

  test('goes below its old minimum once the operator has lowered it', async () => {
    const given = { pools: { workers: { min: 3, machines: [BUSY, { name: 'idle' }] } } };
    const steps = ['settle', { scale: { pool: 'workers', min: 2 } }];
    const expected = [
      { never: 'pools.workers.min == 3 && machines.idle.deleting', because: 'So.' },
      ...holdsInTheEnd('machines.idle.gone'),
    ];
    expect(await play({ given, steps, expect: expected }, { platform })).toMatchObject({ verdict: 'pass' });
  });
});

describe('the reference machine controller', () => {
  const role = 'machine-controller';

  test.each(['cluster-api', 'gardener'])("ends a blocked drain at the pool's timeout, on %s", async (platform) => {
    const given = {
      pools: { workers: { drainTimeout: '10m', machines: [BUSY, { name: 'light', load: 'movable' }] } },
      budgets: { web: { maxUnavailable: 0 } },
    };
    const steps = [{ machine: { mark: 'light' } }, { scale: { pool: 'workers', by: -1 } }];
    const result = await play({ role, given, steps, expect: holdsInTheEnd('machines.light.gone') }, { platform });
    expect(result).toMatchObject({ verdict: 'pass' });
    const [deleting, gone] = ['machine.deleting', 'machine.gone'].map((type) => result.all(type)[0].time);
    expect(Math.floor((gone - deleting) / 60_000)).toBe(10);
  });

  test('replaces one machine at a time when every Node turns unready at once', async () => {
    const names = ['a', 'b', 'c'];
    const given = { pools: { workers: { healthTimeout: '1m', machines: names.map((name) => ({ name })) } } };
    const steps = [{ await: { loops: 1 } }, { health: { machine: names, ready: false } }];
    const expected = [
      { always: 'pools.workers.machines.filter(m, m.live && m.inService).size() >= 2', because: 'So.' },
      ...holdsInTheEnd('machines.a.gone && machines.b.gone && machines.c.gone'),
    ];
    expect(await play({ role, given, steps, expect: expected }, { platform: 'gardener' })).toMatchObject({
      verdict: 'pass',
    });
  });
});

test.each([
  ['no-collateral', 'cuts-grace', 'idempotent-delete/drains-first'],
  ['no-churn', 'replaces-its-spare', 'idempotent-delete/healthy'],
  ['right-victim', 'overlooks-bare-pods', 'idempotent-delete/healthy'],
])('the invariant %s is broken by the defect %s', async (invariant, defect, contract) => {
  const { results } = await run({ contracts: [contract], defect, platform: 'cluster-api' });
  expect(results[0].broken).toContain(invariant);
});

test('a controller that removes only empty machines is not asked to drain', async () => {
  const at = scratch(scripted('', { features: ['empty-only'] }));
  const { results } = await run({ contracts: ['safe-drain/waits-for-grace'], controller: at('controller.yaml') });
  expect(results).toMatchObject([{ case: 'autoscaler', verdict: 'unsupported' }]);
});

test('a controller that declares no feature is asked to', async () => {
  const at = scratch(scripted(''));
  const trials = await plan({ contracts: ['safe-drain'], controller: at('controller.yaml') });
  expect(trials.map(({ unsupported }) => unsupported)).toEqual(Array(10).fill(undefined));
});
