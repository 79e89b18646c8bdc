import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { play } from '../../../dev/testing/documents.ts';
import { bundled } from '../../../system/files/bundled.ts';

const binary = process.env.SCALESAFE_AUTOSCALER_1_36_1_AWS;

/** The bundled preset, but finding its groups by the two usual tags. */
function discovering() {
  const preset = parse(readFileSync(bundled('fixtures/controllers/cluster-autoscaler/aws.yaml'), 'utf8'));
  const tags = ['enabled', '${CLUSTER_NAME}'].map((key) => `k8s.io/cluster-autoscaler/${key}`);
  const others = preset.args.filter((argument) => !argument.startsWith('--node'));
  const args = [...others, `--node-group-auto-discovery=asg:tag=${tags}`];
  return { 'controller.yaml': { ...preset, name: 'discovering', args } };
}

describe.skipIf(!binary)('the cluster-autoscaler in SCALESAFE_AUTOSCALER_1_36_1_AWS, with auto-discovery', () => {
  test('raises from zero the one pool whose size and taints suit the pods', async () => {
    const empty = { serves: 'batch', machines: [] };
    const large = { ...empty, machineSize: { cpu: 16, memory: '64Gi' } };
    const pools = {
      system: { min: 1, machines: [{ count: 1, load: 'pinned' }] },
      small: empty,
      tainted: { ...large, taints: [{ key: 'dedicated', value: 'db', effect: 'NoSchedule' }] },
      large,
    };
    const steps = [{ workload: { add: 2, for: 'batch', requests: { cpu: 7 } } }, 'settle'];
    const { verdict, all } = await play(
      { given: { pools }, steps, expect: [{ finally: 'pendingPods == 0', because: 'The pods must run.' }] },
      { binary },
      discovering(),
    );
    expect(verdict).toBe('pass');
    expect(all('pool.resized').filter(({ after }) => after.desired > 0)[0]).toMatchObject({
      pool: 'large',
      after: { desired: 1 },
    });
    expect(all('pool.resized').filter(({ pool }) => pool === 'small' || pool === 'tainted')).toEqual([]);
  });

  test('follows a minimum that the operator lowers', async () => {
    const pools = { workers: { min: 2, machines: [{ count: 1, load: 'pinned' }, { name: 'idle' }] } };
    const steps = [{ await: { loops: 2 } }, { scale: { pool: 'workers', min: 1 } }, { await: 'machines.idle.gone' }];
    expect((await play({ given: { pools }, steps }, { binary }, discovering())).verdict).toBe('pass');
  });
});
