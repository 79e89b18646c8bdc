import { describe, expect, test } from 'vitest';
import { judge } from './judge.ts';
import { createMonitor } from './monitor.ts';
import { aged, by, history, resize } from './testing/history.ts';

const WORK = resize('autoscaler', 4);
const ADVICE = /Time was aged, which cannot reach a timer.*--clock fast-forward.*--clock real/;
const waited = by('scenario', 'time.advanced', { after: { ms: 1, aged: false } });
const givenUp = by('scenario', 'note', { text: 'It never came.', after: { givenUp: true } });
const judged = (events, expect = [], header = { horizonMs: 600_000 }) =>
  judge(history(events, { invariants: [], expect, header }));

describe('a wait that was given up', () => {
  test('on aged time proves nothing', () => {
    const { verdict, message, aged: wasAged } = judged([WORK, aged(600), by('platform', 'pool.changed'), givenUp]);
    expect([verdict, wasAged]).toEqual(['inconclusive', true]);
    expect(message).toMatch(/^It never came. /);
    expect(message).toMatch(ADVICE);
  });

  test('after time that really passed has run out', () => {
    expect(judged([WORK, waited, givenUp])).toMatchObject({ verdict: 'pass', message: '', aged: false });
  });

  test('is not in doubt because an earlier step was aged', () => {
    const { header, events } = history([WORK, aged(600), by('scenario', 'step'), givenUp], { invariants: [] });
    header.contract.steps.push('settle');
    expect(judge({ header, events })).toMatchObject({ verdict: 'pass', aged: true, notes: ['It never came.'] });
  });
});

describe('work that is left undone', () => {
  const UNDONE = { finally: 'pools.p.desired == 2' };
  const DETAIL = 'finally: pools.p.desired == 2, but it was 4';

  test('fails after time that really passed', () => {
    expect(judged([WORK, waited], [UNDONE])).toMatchObject({ verdict: 'fail', notes: [] });
  });

  test('is inconclusive on aged time, since a timer might still have finished it', () => {
    const { verdict, message, violations } = judged([WORK, aged(600)], [UNDONE]);
    expect([verdict, violations]).toEqual(['inconclusive', []]);
    expect(message).toContain(`Work was left undone: ${DETAIL}.`);
    expect(message).toMatch(ADVICE);
  });

  test('does not excuse harm that was done on aged time', () => {
    expect(judged([WORK, aged(600)], [UNDONE, { never: 'pools.p.desired == 4' }])).toMatchObject({
      verdict: 'fail',
      notes: [],
    });
  });

  test('on aged time still fails in a journal of 0.1.0, which has no horizon', () => {
    expect(judged([WORK, aged(600)], [UNDONE], {})).toMatchObject({
      verdict: 'fail',
      notes: [expect.stringMatching(ADVICE)],
    });
  });
});

describe('a rule about `now`', () => {
  /** The pool is raised at once, and nothing more happens until `ms`. */
  function quietUntil(ms, rule) {
    const { header, events } = history([WORK], { invariants: [], expect: [rule] });
    for (const event of events) event.time = event.seq > 10 ? ms : 0;
    return judge({ header, events });
  }

  test.each([
    [{ never: 'now >= 5.0 && now < 6.0' }, 'fail'],
    [{ always: 'now < 5.0 || now >= 6.0' }, 'fail'],
    [{ eventually: 'now == 5.0' }, 'pass'],
    [{ always: 'now <= 10.5' }, 'pass'],
    [{ on: 'run.settled', always: 'now == 10.5' }, 'pass'],
  ])('such as %j is tried at each second between two events, and not beyond', (rule, verdict) => {
    expect(quietUntil(10_500, rule).verdict).toBe(verdict);
  });

  test('is reported at the next event, with the time at which it broke', () => {
    expect(quietUntil(10_500, { always: 'now < 5.0' }).message).toBe('So. always: now < 5.0, but it was 5 at event 11');
  });

  test('is tried at each second that was aged', () => {
    const rules = [{ always: 'pools.p.desired > 0' }, { never: 'now >= 300.0 && now < 301.0' }];
    expect(judged([WORK, aged(600)], rules).violations).toMatchObject([{ seq: 11 }]);
  });

  test('is the only kind that passing time puts to the test', () => {
    const timesAfter = (seconds) =>
      judged([aged(seconds)], [{ always: 'pools.p.desired > 0' }, { always: 'now >= 0.0' }]).tested.map(
        ({ times }) => times,
      );
    const [plain, timed] = timesAfter(10);
    expect(timesAfter(20)).toEqual([plain, timed + 10]);
  });

  test('does not apply to the time before the run started', () => {
    const { header, events } = history([WORK], { invariants: [], expect: [{ always: 'now >= 60.0' }] });
    for (const event of events) event.time += event.seq > 1 ? 60_000 : 0;
    expect(judge({ header, events }).verdict).toBe('pass');
  });

  test('can be looked at live between events, which judges nothing', () => {
    const { header, events } = history([aged(60)], { invariants: [], expect: [{ always: 'now < 61.0' }] });
    const monitor = createMonitor(header);
    for (const event of events.slice(0, -2)) monitor.observe(event);
    monitor.reach(5000);
    expect([monitor.fleet.now, monitor.violations]).toEqual([65, []]);
  });
});
