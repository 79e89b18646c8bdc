import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { bundled } from '../../system/files/bundled.ts';
import { run } from '../run/run.ts';
import { explore } from './explore.ts';
import { exitCodeOf } from './report.ts';

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'scalesafe-explore-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const cli = (...args) =>
  spawnSync(process.execPath, [bundled('dist/harness/cli/main.js'), 'explore', ...args], { encoding: 'utf8' });
const verdictsOf = async (options) => (await run(options)).results.map(({ verdict }) => verdict);

describe('explore', () => {
  it('finds nothing in the sound reference, though its faults fire', async () => {
    const report = await explore({ runs: 40, jobs: 1 });
    expect(report).toMatchObject({ runs: 40, findings: [], troubles: [] });
    expect(report.results.pass).toBeGreaterThan(30);
    expect(report.faults['late-request'].fired).toBeGreaterThan(0);
    const ofPlatform = Object.entries(report.faults).filter(([kind]) => /^(stalled|failing|shortage)/.test(kind));
    const total = (key) => ofPlatform.reduce((sum, [, counts]) => sum + counts[key], 0);
    expect(total('fired') / total('armed')).toBeGreaterThan(0.75);
    expect(exitCodeOf(report)).toBe(0);
  });

  it('finds a bug that needs a request fault, and writes a small contract that only the defect fails', async () => {
    const [out, defect, platform] = [scratch(), 'gives-up-on-rejection', 'rancher'];
    const report = await explore({ defect, platform, out, failFast: true, jobs: 1 });
    const [finding] = report.findings;
    expect(exitCodeOf(report)).toBe(1);
    expect(finding.needs).toEqual([expect.stringMatching(/^(refused-writes|rejection at .*)$/)]);
    expect(finding.steps).toBeLessThanOrEqual(5);
    expect(readdirSync(out).sort()).toEqual(['explore.json', 'explore.state.json', finding.file].sort());
    const contracts = [join(out, finding.file)];
    expect(await verdictsOf({ contracts, platform, defect })).toEqual(['fail']);
    expect(await verdictsOf({ contracts, platform })).toEqual(['pass']);
  });

  it('splits one search among shards', async () => {
    const options = { platform: 'rancher', runs: 13, seed: 5, jobs: 1 };
    const armed = (...reports) =>
      reports
        .flatMap(({ faults }) => Object.entries(faults).flatMap(([kind, one]) => Array(one.armed).fill(kind)))
        .sort();
    const shards = [await explore({ ...options, shard: '1/2' }), await explore({ ...options, shard: '2/2' })];
    expect(shards.map(({ runs }) => runs)).toEqual([7, 6]);
    expect(armed(shards[0])).not.toEqual(armed(shards[1]));
    expect(armed(shards[1])).toEqual(armed(await explore({ ...options, shard: '2/2' })));
    expect(armed(shards[1])).not.toEqual(armed(await explore({ ...options, shard: '2/2', seed: 6 })));
  });

  it('ends when its time is up', async () => {
    expect((await explore({ platform: 'aws', timeMs: 200, jobs: 1 })).runs).toBeGreaterThan(0);
  });

  it('keeps what it has found when it is interrupted, and never calls that a pass', async () => {
    const stopWhen = (ready, options) => {
      const stop = new AbortController();
      const onProgress = (tally) => ready(tally) && stop.abort();
      return explore({ platform: 'rancher', jobs: 1, signal: stop.signal, onProgress, ...options });
    };
    expect(exitCodeOf(await stopWhen(({ runs }) => runs === 3))).toBe(3);
    const found = await stopWhen(({ results }) => results.fail > 0, { defect: 'skips-drain', out: scratch() });
    expect(found).toMatchObject({ interrupted: true, findings: [{ file: expect.stringMatching(/\.yaml$/) }] });
  });

  it('gives no pass to a controller that exits', async () => {
    const controller = join(scratch(), 'controller.yaml');
    const file = { apiVersion: 'scalesafe/v1', kind: 'Controller', name: 'quits', role: 'autoscaler', platform: 'aws' };
    writeFileSync(controller, JSON.stringify({ ...file, command: ['false'] }));
    const report = await explore({ controller, runs: 2 });
    expect(report).toMatchObject({ findings: [], troubles: [{ result: 'error', runs: 2, firstRun: 1 }] });
    expect(exitCodeOf(report)).toBe(3);
  });
});

describe('scalesafe explore', () => {
  it('reports on threads just what one job finds', async () => {
    const out = scratch();
    const { status, stdout } = cli(
      ...'--defect ignores-min --platform rancher --runs 15 --jobs 2 --out'.split(' '),
      out,
    );
    const threaded = JSON.parse(readFileSync(join(out, 'explore.json'), 'utf8'));
    const alone = await explore({ defect: 'ignores-min', platform: 'rancher', runs: 15, jobs: 1, out });
    expect(status).toBe(1);
    expect(stdout).toContain(`Run again: scalesafe run ${join(out, alone.findings[0].file)} --defect ignores-min`);
    expect({ ...threaded, durationMs: 0 }).toEqual({ ...alone, durationMs: 0 });
  });

  it.each([
    ['--time 20', 'with a unit'],
    ['--shard 3/2', 'i from 1 to n'],
    ['--role machine-controller --platform aws', 'nothing to explore'],
  ])('refuses %s', (args, message) => {
    expect(cli(...args.split(' '))).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
