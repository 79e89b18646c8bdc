import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judge } from './judge.ts';
import { by, history, mark, remove, request, resize } from './testing/history.ts';

const GOOD = [mark('autoscaler', 'a'), resize('autoscaler', 2), remove('platform', 'a', 'autoscaler')];
const fault = (type, after = {}) => by('scenario', `fault.${type}`, { fault: 'f', after });
const refused = (unmodelled) => by('platform', 'note', { text: 'Not modelled.', after: { unmodelled } });
const ending = (journal, end) => ({
  ...journal,
  events: [...journal.events.slice(0, -1), { ...journal.events.at(-1), ...end }],
});

describe('only a complete run that exercised the controller can pass', () => {
  test.each([
    ['a sound history', history(GOOD), 'pass'],
    ['a fault that fired', history([fault('opened'), fault('fired'), GOOD].flat()), 'pass'],
    ['a fault that was waived', history([fault('opened'), fault('waived'), GOOD].flat()), 'pass'],
    ['an optional fault', history([fault('opened', { optional: true }), GOOD].flat()), 'pass'],
    ['a fault that never fired', history([fault('opened'), GOOD].flat()), 'inconclusive'],
    ['a controller that did nothing', history([]), 'inconclusive'],
    ['work done by the other role only', history(GOOD, { role: 'machine-controller' }), 'inconclusive'],
    ['a harmless call that no fake models', history([...GOOD, refused('other')]), 'pass'],
    ['a write to the platform that no fake models', history([...GOOD, refused('scaling')]), 'inconclusive'],
    ['work left undone after such a call', history([mark('autoscaler', 'a'), refused('other')]), 'inconclusive'],
    ['harm done after such a call', history([refused('scaling'), resize('autoscaler', 9)]), 'fail'],
    ['a barrier that was not reached', ending(history(GOOD), { outcome: 'stuck' }), 'inconclusive'],
    ['a controller that exited', ending(history(GOOD), { outcome: 'broken' }), 'error'],
    ['an interrupted run', ending(history(GOOD), { outcome: 'interrupted' }), 'error'],
    [
      'a failure before the controller exited',
      ending(history([resize('autoscaler', 9)]), { outcome: 'broken' }),
      'fail',
    ],
    ['no events', { ...history([]), events: [] }, 'error'],
    [
      'an expression that cannot be evaluated',
      history(GOOD, { expect: [{ always: '1 / (pools.p.desired - 2) > 0' }] }),
      'error',
    ],
    ['an event without its subject', history([...GOOD, by('platform', 'machine.gone')]), 'error'],
  ])('%s', (_, journal, verdict) => {
    expect(judge(journal).verdict).toBe(verdict);
  });

  test.each(['run.started', 'step', 'run.settled'])('a journal without its %s', (type) => {
    const journal = history(GOOD);
    expect(judge({ ...journal, events: journal.events.filter((event) => event.type !== type) }).verdict).toBe('error');
  });

  test('a journal that is cut anywhere', () => {
    const { header, events } = history(GOOD);
    const verdicts = events.map((_, length) => judge({ header, events: events.slice(0, length) }).verdict);
    expect(new Set(verdicts)).toEqual(new Set(['error']));
  });
});

test('a violation that is later undone is still reported, at the event where it happened', () => {
  const journal = history([resize('scenario', 2), resize('scenario', 3)], {
    expect: [{ always: 'pools.p.desired >= 3' }],
  });
  expect(judge(journal).message).toBe('So. always: pools.p.desired >= 3, but it was 2 at event 10');
});

test('each form of expectation agrees with a naive reading of the whole history', () => {
  const change = fc.record({ author: fc.constantFrom('autoscaler', 'scenario'), size: fc.integer({ min: 0, max: 6 }) });
  fc.assert(
    fc.property(fc.array(change, { maxLength: 8 }), fc.nat(6), fc.nat(3), (changes, n, k) => {
      const sizes = [3, ...changes.map(({ size }) => size)];
      const lowerings = changes.filter(({ size }, index) => size < sizes[index]);
      const [firstLow, firstHigh] = [(size) => size < n, (size) => size > n].map((is) =>
        changes.findIndex(({ size }) => is(size)),
      );
      const lowers = { on: 'pool.resized', where: 'event.after.desired < pool.desired' };
      const forms = [
        [{ always: `pools.p.desired >= ${n}` }, sizes.every((size) => size >= n)],
        [{ never: `pools.p.desired == ${n}` }, !sizes.includes(n)],
        [{ eventually: `pools.p.desired == ${n}` }, sizes.includes(n)],
        [{ finally: `pools.p.desired == ${n}` }, sizes.at(-1) === n],
        [{ on: 'pool.resized', always: `pool.desired != ${n}` }, !sizes.slice(0, -1).includes(n)],
        [{ finally: 'pools.p.unfilled == 0' }, sizes.at(-1) <= 3],
        [{ count: { ...lowers, atLeast: k, atMost: k + 1 } }, lowerings.length === k || lowerings.length === k + 1],
        [
          { count: { ...lowers, per: 'event.by', atMost: k } },
          ['autoscaler', 'scenario'].every((who) => lowerings.filter(({ author }) => author === who).length <= k),
        ],
        [
          { order: ['<', '>'].map((sign) => ({ on: 'pool.resized', where: `event.after.desired ${sign} ${n}` })) },
          firstLow >= 0 && firstHigh > firstLow,
        ],
      ];
      const events = changes.map(({ author, size }) => resize(author, size));
      const rules = forms.map(([form], index) => ({ ...form, because: `${index}` }));
      const broken = judge(history(events, { expect: rules, invariants: [] })).violations.map(({ because }) =>
        Number(because),
      );
      expect(broken.sort()).toEqual(forms.flatMap(([, holds], index) => (holds ? [] : index)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a run that is stuck does not put one controller's requests down to the one alongside", () => {
  const header = { alongside: { role: 'machine-controller', controller: 'other' } };
  const journal = history([request('pool.write', 200)], { header, ending: { outcome: 'stuck', text: 'No turn.' } });
  expect(judge(journal).message).toBe(
    'No turn. Meanwhile the autoscaler sent 1 pool.write, and the machine-controller sent no request.',
  );
});
