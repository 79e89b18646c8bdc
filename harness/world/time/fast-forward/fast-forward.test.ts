import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { cli } from '../../../dev/testing/cli.ts';
import { PATIENT, POLL, play, SERVER, scripted } from '../../../dev/testing/documents.ts';
import { findProgram } from '../../../system/processes/find-program.ts';
import { hasBinaries } from '../../clusters/testing/has-binaries.ts';
import { createRunClock } from '../create-run-clock.ts';

const go = process.platform === 'linux' && process.arch === 'x64' && findProgram('go', process.env.PATH);
const MINUTE = 60_000;
const given = { pools: { workers: { machines: [{ count: 3, load: 'pinned' }] } } };

describe.skipIf(!go)('a Go program (skipped without Go, or off Linux on x86-64)', () => {
  let folder;
  let binary;
  beforeAll(() => {
    folder = fs.mkdtempSync(join(tmpdir(), 'scalesafe-test-'));
    binary = join(folder, 'timekeeper');
    const env = { ...process.env, CGO_ENABLED: '0' };
    execFileSync(go, ['build', '-o', binary, join(import.meta.dirname, 'testing/timekeeper.go')], { env });
  }, 300_000);
  afterAll(() => fs.rmSync(folder, { recursive: true }));

  const filesOf = (changes = {}) =>
    scripted('', { platform: 'cluster-api', command: [binary], horizon: '15m', ...changes });

  /** `said(word)` gives the lines with that word: when the harness read each, and what the program's clocks showed. */
  async function keepTime(steps, { file = {}, options = {}, contract = {} } = {}) {
    const result = await play({ given, steps, ...contract }, options, filesOf(file));
    const said = (word) =>
      [...result.logText.matchAll(new RegExp(`^\\+([\\d.]+)s \\S+ ${word} elapsed=(\\d+) wall=(\\d+)`, 'gm'))].map(
        ([, at, elapsed, wall]) => ({ at: at * 1000, elapsed: Number(elapsed), wall: Number(wall) }),
      );
    return { ...result, said };
  }

  const minutes = (lines) => lines.map(({ elapsed }) => Math.round(elapsed / MINUTE));

  test('is fast-forwarded with no `loop`, and its timers and tickers fire on time', async () => {
    const { verdict, clock, clockReason, aged, said } = await keepTime([{ advance: 'horizon' }]);
    expect({ verdict, clock, aged }).toEqual({ verdict: 'pass', clock: 'fast-forward', aged: undefined });
    expect(clockReason).toContain('Go program');
    expect(minutes(said('timer'))).toEqual([10]);
    expect(minutes(said('tick')).slice(0, 30)).toEqual(Array.from({ length: 30 }, (_, index) => index + 1));
    expect(said('timeout')).toEqual([]);
  });

  test('gives up a held request when its own timeout ends', async () => {
    const steps = [
      { hold: { request: 'pod.read', at: 'before', as: 'slow' } },
      { await: { held: 'slow' } },
      { advance: '5m' },
    ];
    const { said, all } = await keepTime(steps);
    expect(said('timeout')).toHaveLength(1);
    expect(Math.round((said('timeout')[0].at - all('fault.fired')[0].time) / 1000)).toBe(30);
  });

  test('has the time of the run after a restart, and starts its timers afresh', async () => {
    const { said } = await keepTime([{ advance: '2h' }, { process: 'restart' }]);
    const [first, second] = said('start');
    expect(Math.round((second.wall - first.wall) / MINUTE)).toBe(120);
    expect(said('timer').map(({ at }) => Math.round(at / MINUTE))).toEqual([10, 130]);
  });

  test('does nothing while it is paused, and then finds that the time has passed', async () => {
    const { said } = await keepTime([
      { advance: '90s' },
      { process: 'pause' },
      { advance: '1h' },
      { process: 'resume' },
    ]);
    expect(
      said('tick')
        .slice(0, 3)
        .map(({ at }) => Math.floor(at / MINUTE)),
    ).toEqual([1, 61, 62]);
  });

  test.each([[undefined], [{ method: 'GET', path: '/pods' }]])(
    'has as many loops as are awaited, with loop %j',
    async (loop) => {
      const { all } = await keepTime([{ await: { loops: 5 } }], { file: { loop } });
      expect(Math.round(all('step')[1].time / MINUTE)).toBe(5);
    },
  );

  test('is given a whole horizon before a wait is given up', async () => {
    const { all, verdict } = await keepTime([{ await: { until: 'pendingPods > 0', orAfter: '1s' } }]);
    expect(all('step')[1].time).toBeGreaterThan(15 * MINUTE);
    expect(verdict).toBe('pass');
  });

  test('does not pass if it does some work and then sleeps for ever', async () => {
    const { verdict, message } = await keepTime(['settle'], { file: { args: ['-hang'] } });
    expect({ verdict, message }).toMatchObject({
      verdict: 'inconclusive',
      message: expect.stringContaining('may have hung'),
    });
  });

  test.each([['exec "$0"'], ['sleep 0.1; "$0" 2>&1 | cat']])('is followed through the wrapper %s', async (script) => {
    const { verdict, clock, said } = await keepTime(['settle'], { file: { command: ['sh', '-c', script, binary] } });
    expect({ verdict, clock }).toEqual({ verdict: 'pass', clock: 'fast-forward' });
    expect(minutes(said('timer'))).toEqual([10]);
  });

  test.each(['exec', 'child', 'session', 'daemon'])(
    'is followed when it goes on as another process by %s',
    async (how) => {
      const { verdict, said } = await keepTime(['settle'], { file: { args: [`-become=${how}`] } });
      expect(verdict).toBe('pass');
      expect(said('timer').map(({ at }) => Math.round(at / MINUTE))).toEqual([11]);
    },
  );

  test.each(['session', 'daemon'])(
    'has a child that left by %s paused with it, and leaves none running',
    async (how) => {
      const steps = [{ advance: '90s' }, { process: 'pause' }, { advance: '1h' }, { process: 'resume' }];
      const { said, logText } = await keepTime(steps, { file: { args: [`-become=${how}`] } });
      expect(Math.floor(said('tick')[0].at / MINUTE)).toBe(61);
      const [, pid] = /child pid=(\d+)/.exec(logText);
      // A process that has ended has no program, even before its new parent has collected it.
      await expect.poll(() => fs.existsSync(`/proc/${pid}/exe`), { timeout: 10_000 }).toBe(false);
    },
  );

  test.each([1000, 40])('is not late if it measures a long wait by counting sleeps of %d ms', async (ms) => {
    const { said } = await keepTime(['settle'], { file: { args: [`-count=${ms}ms`] } });
    expect(said('counted')[0].elapsed / (600 * ms)).toBeLessThan(1.2);
  });

  test('is not taken for another language when its first request arrives after it was killed', async () => {
    const clock = createRunClock('fast-forward');
    const child = spawn(binary, { stdio: 'ignore' });
    const adopted = clock.adopt(child.pid);
    child.kill('SIGKILL');
    await once(child, 'exit');
    adopted.noteRequest();
    adopted.release();
    await expect(clock.run(new Promise((resolve) => clock.after(MINUTE, () => resolve('done'))))).resolves.toBe('done');
  });

  test('keeps a time of its own beside another run, and beside the reference', async () => {
    const [long, short] = await Promise.all([
      keepTime([{ advance: '3h' }]),
      keepTime([{ advance: '1m' }], { contract: { alongside: 'machine-controller' } }),
    ]);
    expect([long.verdict, short.verdict]).toEqual(['pass', 'pass']);
    expect(long.said('tick').length).toBeGreaterThan(195);
    expect(short.said('tick').length).toBeLessThan(40);
  });

  test.skipIf(!hasBinaries())('runs on a real API server too', async () => {
    const { verdict, clock, said } = await keepTime(['settle'], { options: { cluster: 'local' } });
    expect({ verdict, clock }).toEqual({ verdict: 'pass', clock: 'fast-forward' });
    expect(minutes(said('timer'))).toEqual([10]);
    expect(said('timeout')).toEqual([]);
  });

  describe.each([
    ['refuses the write', () => Object.assign(new Error('EIO: i/o error, write'), { code: 'EIO' }), 'EIO'],
    ['drops the write', undefined, 'had no effect'],
  ])('on a kernel that %s', (_name, error, cause) => {
    function harden() {
      const spy = vi.spyOn(fs, 'writeSync').mockImplementation((_file, bytes) => {
        if (error) throw error();
        return bytes.length;
      });
      onTestFinished(() => spy.mockRestore());
    }

    test('gets aged time with its shortened waits, and the result says so', async () => {
      harden();
      const { clock, clockReason, notes } = await keepTime(['settle'], {
        file: { patience: '300ms', argsIfAged: ['-hang'] },
      });
      expect({ clock, clockReason }).toMatchObject({ clock: 'aged', clockReason: expect.stringContaining(cause) });
      expect(notes).toContainEqual(expect.stringMatching(/waits were shortened: -hang/));
    });

    test('is refused if fast-forward was asked for', async () => {
      harden();
      await expect(keepTime(['settle'], { options: { clock: 'fast-forward' } })).rejects.toThrow(cause);
    });
  });

  test('`doctor` says that its clock can be moved', async () => {
    expect((await cli(['doctor'])).stdout).toMatch(/^yes +fast-forward /m);
  });
});

describe('a program that is not written in Go', () => {
  const polling = { loop: { method: 'GET', path: '/nodes' }, ...PATIENT };
  const stuck = { given: { pools: { workers: { min: 1, max: 1, machines: [{ count: 1, load: 'pinned' }] } } } };

  test('gets aged time, also behind a wrapper', async () => {
    const command = ['sh', '-c', '"$0" "$1"', process.execPath, './main.mjs'];
    const { clock, clockReason } = await play(stuck, {}, scripted(`${SERVER}\n${POLL}`, { ...polling, command }));
    expect({ clock, clockReason }).toMatchObject({ clock: 'aged', clockReason: expect.stringMatching(/Go|x86-64/) });
  });

  test('is really given a short wait, and a long one is aged', async () => {
    const steps = [{ advance: '1s' }, { advance: '1h' }];
    const { all } = await play({ ...stuck, steps }, {}, scripted(`${SERVER}\n${POLL}`, polling));
    expect(
      all('time.advanced')
        .slice(0, 2)
        .map(({ after }) => after.aged),
    ).toEqual([false, true]);
    expect(all('step')[1].time - all('step')[0].time).toBeGreaterThanOrEqual(999);
  });

  test.each([
    [{ clock: 'fast-forward' }, /cannot be had, because/],
    [{ clock: 'virtual' }, /only for --controller reference/],
    [{ clock: 'aged', realTime: true }, /Remove one of them/],
  ])('is refused with %j', async (options, message) => {
    await expect(play(stuck, options, scripted(POLL))).rejects.toThrow(message);
  });
});
