import { describe, expect, test } from 'vitest';
import { judge } from './judge.ts';
import { by, history, request, resize } from './testing/history.ts';

const WORK = resize('autoscaler', 4);
const fault = (type, fields = {}) => by('scenario', `fault.${type}`, { fault: 'f', ...fields });
const refused = (unmodelled) => by('platform', 'note', { text: 'Not modelled: X.', after: { unmodelled } });
const judged = (events, options = {}) => judge(history(events, { invariants: [], ...options }));
const STUCK = { outcome: 'stuck', text: 'It never came.' };
const UNEVALUABLE = { always: 'pools.absent.desired > 0' };

describe('a run that does not pass is told why', () => {
  test.each([
    [
      'a barrier was not reached',
      [request('pool.lower', 200), by('scenario', 'step'), request('pool.read', 200)],
      { ending: STUCK },
      'It never came. Meanwhile the controller sent 1 pool.read.',
    ],
    [
      'a barrier was not reached on aged time',
      [],
      { ending: STUCK, header: { time: 'aged' } },
      expect.stringMatching(/^It never came. Meanwhile the controller sent no request. If .* raise `patience`/),
    ],
    [
      'a fault never fired',
      [request('pool.read', 200), fault('opened'), [200, 399, 400, undefined].map((code) => request('drain', code))],
      {},
      'The fault "f" never had an effect. Meanwhile the controller sent 2 drain, 1 drain (400), 1 drain (dropped).',
    ],
    [
      'a write was not modelled',
      [WORK, refused('scaling')],
      {},
      'A write that could have done harm was not tested. Not modelled: X.',
    ],
    [
      'work was left undone after a refusal',
      [WORK, refused('other')],
      { expect: [{ eventually: 'restless' }] },
      'eventually: restless, but it never held. The cause may be a call that no fake models. Not modelled: X.',
    ],
  ])('inconclusive: %s', (_, events, options, message) => {
    expect(judged(events, options)).toMatchObject({ verdict: 'inconclusive', message });
  });

  test.each([
    ['the controller exited', [], { ending: { outcome: 'broken', text: 'It exited.' } }, /^It exited.$/],
    ['the journal is cut', [], { ending: { type: 'note' } }, /^The journal is cut: it stops at event 11,/],
    ['a step is one too many', [by('scenario', 'step')], {}, /completed, but does not show every step/],
    [
      'a rule broke down',
      [],
      { expect: [UNEVALUABLE] },
      /^The judge could not decide: cannot evaluate .* \(at event 8\)$/,
    ],
    ['an event lacks its subject', [by('platform', 'machine.gone')], {}, /the journal makes no sense: an event does/],
  ])('error: %s', (_, events, options, message) => {
    expect(judged(events, options)).toMatchObject({ verdict: 'error', message: expect.stringMatching(message) });
  });

  test('error: the run did not settle after the last of several steps', () => {
    const step = by('scenario', 'step');
    const { header, events } = history([WORK, step, by('scenario', 'run.settled'), step], {
      invariants: [],
    });
    header.contract.steps.push('settle', 'settle');
    expect(judge({ header, events }).verdict).toBe('pass');
    expect(judge({ header, events: events.toSpliced(-2, 1) })).toMatchObject({
      verdict: 'error',
      message: expect.stringContaining('does not show every step'),
    });
  });
});

describe('a contract with a flaw', () => {
  const header = { flaws: ['One cannot fail.', 'Two cannot fire.'] };

  test.each([
    [{}, 'One cannot fail.\nTwo cannot fire.'],
    [STUCK, 'One cannot fail.\nTwo cannot fire.\nIt never came.'],
  ])('is inconclusive for that reason (%#)', (ending, message) => {
    expect(judged([WORK], { header, ending })).toMatchObject({ verdict: 'inconclusive', message, notes: [] });
  });

  test.each([
    ['fail', { expect: [{ always: 'pools.p.desired == 3' }] }],
    ['error', { ending: { outcome: 'broken', text: 'It exited.' } }],
  ])('can still end in %s, with the flaws as notes', (verdict, options) => {
    expect(judged([WORK], { header, ...options })).toMatchObject({ verdict, notes: header.flaws });
  });

  test('is an error if its journal is empty', () => {
    expect(judge({ ...history([], { header }), events: [] }).verdict).toBe('error');
  });
});

describe('invariants', () => {
  const invariant = (name, always) => ({ name, expect: [{ always, because: `${name}.` }] });
  const invariants = [invariant('small', 'pools.p.desired < 5'), invariant('same', 'pools.p.desired == 3')];

  test("are reported in the order of events, and at one event after the contract's own", () => {
    const expectations = [{ always: 'pools.p.desired < 6' }, { always: 'pools.p.desired < 5' }];
    const onEvent = { name: 'five', expect: [{ on: 'pool.resized', never: 'event.after.desired == 5' }] };
    const { violations, message } = judged(
      [4, 5, 6].map((size) => resize('autoscaler', size)),
      {
        invariants: [...invariants, onEvent],
        expect: expectations,
      },
    );
    expect(violations.map(({ seq, invariant = 'own' }) => `${seq} ${invariant}`)).toEqual([
      '10 same',
      '11 own',
      '11 five',
      '11 small',
      '12 own',
    ]);
    expect(message).toBe('same. always: pools.p.desired == 3, but it was 4 at event 10');
  });

  test('can be left out by a contract, and the notes say so', () => {
    const journal = history([WORK], { invariants, expect: [{ finally: '!restless' }] });
    journal.header.contract.without = { same: 'It may grow.' };
    const { verdict, notes, tested } = judge(journal);
    expect([verdict, notes]).toEqual(['pass', ['Without the invariant same: It may grow.']]);
    expect(tested).toStrictEqual([
      { because: 'So.', times: 1 },
      { invariant: 'small', because: 'small.', times: 5 },
    ]);
  });
});

test('each note and each waived fault is passed on once', () => {
  const events = [WORK, refused('other'), refused('other'), fault('opened'), fault('waived', { text: 'Waived.' })];
  expect(judged(events).notes).toEqual(['Not modelled: X.', 'Waived.']);
});
