import { describe, expect, it } from 'vitest';
import { summarise } from './run-summary.ts';

/** Summarises a run in which the controller changed nothing. */
function withoutWork(verdict, violations = [], before = []) {
  const header = { contract: { role: 'autoscaler', steps: [] } };
  const events = [...before, { seq: 1, time: 0, type: 'run.ended', outcome: 'completed' }];
  const evidence = { journal: { header, events }, judgement: { verdict, message: '', violations } };
  return summarise(evidence, { starts: [0], factors: [] });
}

describe('a run in which the controller changed nothing', () => {
  it('is no pass', () => {
    expect(withoutWork('pass').result).toBe('idle');
  });

  it('is no pass either if it did the last piece of work, which comes after the schedule', () => {
    const work = { type: 'pool.resized', role: 'autoscaler', actor: 'controller', pool: 'workers', after: {} };
    expect(withoutWork('pass', [], [{ type: 'liveness.offered' }, work]).result).toBe('idle');
    expect(withoutWork('pass', [], [work, { type: 'liveness.offered' }]).result).toBe('pass');
  });

  it('is a failure if it broke an invariant', () => {
    const violation = { invariant: 'settles-clean', because: 'The pool lacks a machine.', detail: '', seq: 1 };
    expect(withoutWork('fail', [violation])).toMatchObject({ result: 'fail', failure: { invariant: 'settles-clean' } });
  });
});
