import { contractSchema } from '../../contract/contract.ts';
import { INVARIANTS } from '../../dev/testing/bundled-invariants.ts';

const CONTRACT = {
  apiVersion: 'scalesafe/v1',
  kind: 'Contract',
  name: 'test/one',
  summary: 'A test.',
  given: { pools: { p: { machines: [{ name: 'a' }, { name: 'b' }, { name: 'c' }] } } },
  steps: ['settle'],
};

const AUTHORS = {
  provisioner: { actor: 'controller', role: 'provisioner' },
  autoscaler: { actor: 'controller', role: 'autoscaler' },
  machines: { actor: 'controller', role: 'machine-controller' },
  platform: { actor: 'platform' },
  scenario: { actor: 'scenario' },
};

/** Builds an event about the pool `p`, caused by `author`. */
export const by = (author, type, fields = {}) => ({ ...AUTHORS[author], type, pool: 'p', ...fields });
export const resize = (author, desired) => by(author, 'pool.resized', { after: { desired } });
export const mark = (author, machine) => by(author, 'machine.marked', { machine });
export const create = (author, machine, after = {}) =>
  by(author, 'machine.created', { machine, after: { phase: 'Running', ...after } });

export const aged = (seconds) => by('scenario', 'time.advanced', { after: { ms: seconds * 1000, aged: true } });
/** Time that really passes, unlike `aged`. */
export const passes = (seconds) => by('scenario', 'time.advanced', { after: { ms: seconds * 1000 } });
export const request = (name, status) =>
  by('autoscaler', 'request', { request: { names: [name, name.endsWith('.read') ? 'read' : 'write'], status } });

export const remove = (author, machine, chosenBy = author) => [
  by(author, 'machine.deleting', { machine, after: { chosenBy: AUTHORS[chosenBy].role ?? chosenBy } }),
  by('platform', 'machine.gone', { machine }),
  by('platform', 'node.gone', { machine }),
];

/** A whole journal: a pool of the running machines a, b and c, then these events, then a proper end. */
export function history(events, options = {}) {
  const { expect = [], invariants = INVARIANTS, pool = {}, role = 'autoscaler', header = {}, ending = {} } = options;
  const { steps = CONTRACT.steps } = options;
  const start = [
    by('scenario', 'pool.created', { after: { desired: 3, min: 1, max: 5, maxSurge: 1, ...pool } }),
    ...['a', 'b', 'c'].flatMap((machine) => [
      create('scenario', machine, { set: 'old', protected: pool.protected ?? false }),
      by('scenario', 'node.registered', { machine, after: { ready: true } }),
    ]),
    by('scenario', 'run.started'),
    by('scenario', 'step'),
  ];
  const end = [by('scenario', 'run.settled'), by('scenario', 'run.ended', { outcome: 'completed', ...ending })];
  const rules = contractSchema.parse({
    ...CONTRACT,
    role,
    steps,
    expect: expect.map((one) => ({ because: 'So.', ...one })),
  });
  let waited = 0;
  function stamp(event, index) {
    if (event.type === 'time.advanced' && !event.after.aged) waited += event.after.ms;
    return { seq: index + 1, time: index + waited, ...event };
  }
  return {
    header: { contract: rules, invariants, ...header },
    events: [...start, ...events.flat(), ...end].map(stamp),
  };
}
