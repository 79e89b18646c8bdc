import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { contractSchema } from '../../../contract/contract.ts';
import { featuresNeededBy } from '../../../contract/features-needed.ts';
import { readContract } from '../../../contract/read-contract.ts';
import { ROLES } from '../../../model/event.ts';
import { FEATURE_NAMES } from '../../../model/features.ts';
import { parseYaml } from '../../../system/files/read-yaml.ts';
import { contractText } from '../contract-text.ts';
import { anySchedule } from './arbitraries.ts';
import { toContract } from './to-contract.ts';

const pool = { machines: ['pinned', 'idle'], min: 0, headroom: 0, strategy: 0, policy: 0, preserveMax: 0, pods: 0 };
const operation = (name) => ({ name, target: 0, amount: 0 });
const requestFault = (fault, request, ...meanwhile) => ({
  fault,
  request,
  skip: 0,
  meanwhile: meanwhile.map(operation),
});
const stepsOf = (role, ...entries) =>
  toContract({ pools: [pool], entries }, { role, features: FEATURE_NAMES, cheapTime: true }).document.steps.map(
    (step) => (step === 'settle' ? step : Object.keys(step)[0]),
  );

describe('toContract', () => {
  it('makes any schedule a file that `run` reads back as the contract that was explored', () => {
    const stacks = ROLES.map((role) => ({ role })).concat({ role: 'autoscaler', alongside: 'machine-controller' });
    const settings = fc
      .record({ stack: fc.constantFrom(...stacks), features: fc.subarray(FEATURE_NAMES), cheapTime: fc.boolean() })
      .map(({ stack, ...rest }) => ({
        ...stack,
        ...rest,
        replicas: rest.features.includes('leader-election') ? 2 : 1,
      }));
    const property = fc.property(anySchedule, settings, (schedule, setting) => {
      const { document } = toContract(schedule, setting);
      const [source] = parseYaml(contractText(document), 'found.yaml');
      const [contract] = readContract(source);
      expect(contract).toEqual(contractSchema.parse(document));
      expect(setting.features).toEqual(expect.arrayContaining(featuresNeededBy(contract)));
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it("lets the operator overtake an autoscaler's write", () => {
    expect(stepsOf('autoscaler', requestFault('late-request', 'pool.lower', 'resize'))).toContain('scale');
  });

  it("never lets the operator overtake a machine controller's write, or the reply to its read", () => {
    expect(stepsOf('machine-controller', requestFault('late-request', 'machine.delete', 'resize'))).not.toContain(
      'scale',
    );
    expect(stepsOf('machine-controller', requestFault('late-reply', 'pool.read', 'resize'))).not.toContain('scale');
    expect(stepsOf('machine-controller', requestFault('late-reply', 'machine.delete', 'resize'))).toContain('scale');
  });

  it("never fills a provisioner's pool while it is launching machines", () => {
    expect(stepsOf('provisioner', requestFault('late-request', 'claim.record', 'launch'))).not.toContain('machine');
    expect(stepsOf('provisioner', operation('removal'), operation('launch'))).toEqual([
      'await',
      'await',
      'machine',
      'settle',
    ]);
  });

  it('lets no watch lag while a controller starts', () => {
    const steps = stepsOf('autoscaler', requestFault('stale-watch', 'pod.read'), operation('restart'));
    expect(steps).toEqual(['await', 'lag', 'clear', 'process', 'settle']);
  });

  it('lifts a disruption budget before the fleet has to settle', () => {
    const schedule = { pools: [{ ...pool, machines: ['movable'] }], entries: [operation('budget')] };
    const { steps } = toContract(schedule, { role: 'autoscaler', features: [] }).document;
    expect(steps.map((step) => step.patch?.merge.spec.selector.matchLabels.app ?? step)).toEqual([
      'web',
      'none',
      'settle',
    ]);
  });

  it('aims at a leader only if there is a standby', () => {
    expect(stepsOf('autoscaler', operation('leader-dies'), requestFault('frozen-leader', 'write'))).toEqual(['settle']);
  });

  it('gives a running machine controller its turns between two resizes', () => {
    const steps = stepsOf('machine-controller', operation('wait'), operation('resize'), operation('resize'));
    expect(steps).toEqual(['await', 'scale', 'await', 'scale', 'settle']);
  });
});
