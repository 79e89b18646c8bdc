import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { cli } from '../../dev/testing/cli.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { bundled } from '../../system/files/bundled.ts';
import { explore } from './explore.ts';
import { mergeSearches } from './merge-searches.ts';
import { exitCodeOf } from './report.ts';

const SEARCH = { defect: 'lowers-without-naming', platform: 'rancher', jobs: 1, runs: 8 };
const essence = ({ durationMs, findings, ...report }) => ({
  ...report,
  findings: findings.map(({ rerun, ...one }) => one),
});

function stopWhen(isReady, options) {
  const stop = new AbortController();
  return explore({ ...options, signal: stop.signal, onProgress: (...now) => isReady(...now) && stop.abort() });
}

describe('--resume', () => {
  it('ends as the search would have, though it was stopped while it searched and while it shrank', async () => {
    const at = scratch();
    const options = { ...SEARCH, out: at('parts') };
    await stopWhen(({ runs }) => runs === 1, options);
    const stopped = await stopWhen((_, doing) => doing.startsWith('shrinking'), { ...options, resume: true });
    expect(stopped).toMatchObject({ interrupted: true, findings: [{ unshrunk: true }] });
    expect(readFileSync(at(`parts/${stopped.findings[0].file}`), 'utf8')).toBe(stopped.findings[0].contract);

    const resumed = await explore({ ...options, resume: true });
    const whole = await explore({ ...SEARCH, out: at('whole') });
    // The interruption ran the unshrunk case again, in order to report it.
    whole.allRuns.confirming++;
    expect(essence(resumed)).toEqual(essence(whole));
    expect(readdirSync(at('parts'))).toEqual(readdirSync(at('whole')));
    expect(readFileSync(at(`parts/${resumed.findings[0].file}`), 'utf8')).toBe(resumed.findings[0].contract);
  });

  it('refuses a state that is missing, damaged, of another version or of another search, and leaves it alone', async () => {
    const at = scratch();
    const options = { platform: 'aws', jobs: 1, runs: 1, out: at('out'), resume: true };
    const file = at('out/explore.state.json');
    await expect(explore({ resume: true })).rejects.toThrow('needs --out');
    await expect(explore(options)).rejects.toThrow(`there is no ${file}`);
    await explore({ ...options, resume: false });
    await expect(explore({ ...options, seed: 2 })).rejects.toThrow('differs in the seed.');
    await expect(explore({ ...options, defect: 'skips-drain' })).rejects.toThrow('differs in the controller');
    const good = readFileSync(file, 'utf8');
    for (const [text, message] of [
      [good.slice(0, 300), 'cut short'],
      [good.replace(/"version": \d+/, '"version": 99'), 'version 99'],
      [good.replace('"fail":0', '"fail":1'), 'has changed since'],
      ['{}', 'not the state of a search'],
    ]) {
      writeFileSync(file, text);
      await expect(explore(options)).rejects.toThrow(message);
      expect(readFileSync(file, 'utf8')).toBe(text);
    }
    writeFileSync(file, good);
    await explore({ ...options, resume: false, seed: 2 });
    expect(readFileSync(`${file}.bak`, 'utf8')).toBe(good);
  });
});

describe('merge', () => {
  it('joins the shards of a search, with one finding for a cause that both found', async () => {
    const at = scratch();
    const shards = [];
    for (const index of [1, 2])
      shards.push(await explore({ ...SEARCH, runs: 16, shard: `${index}/2`, out: at(`${index}`) }));
    expect(shards.map(({ findings }) => findings.length)).toEqual([1, 1]);

    const { code, stdout } = await cli(['merge', at('1'), at('2'), '--out', at('all'), '--format', 'json']);
    const report = JSON.parse(stdout);
    expect(code).toBe(1);
    expect(report).toMatchObject({ runs: 16, findings: [{ runs: shards[0].results.fail + shards[1].results.fail }] });
    expect(existsSync(at(`all/${report.findings[0].file}`))).toBe(true);
  });

  it('gives no pass if a shard is missing, doubled, of another search or interrupted', async () => {
    const at = scratch();
    const options = (out, shard) => ({ platform: 'aws', jobs: 1, runs: 4, shard, out: at(out) });
    const merge = (...folders) => mergeSearches(folders.map((one) => at(one)));
    await explore(options('a', '1/2'));
    await explore({ ...options('other', '2/2'), seed: 2 });
    await stopWhen(() => true, options('b', '2/2'));
    cpSync(at('a'), at('copy'), { recursive: true });
    await expect(merge('a')).rejects.toThrow('Shard 2/2 is missing');
    await expect(merge('a', 'copy', 'b')).rejects.toThrow('overlap');
    await expect(merge('a', 'other')).rejects.toThrow('differ in the seed');
    expect(exitCodeOf(await merge('a', 'b'))).toBe(3);
    await explore({ ...options('b', '2/2'), resume: true });
    expect(exitCodeOf(await merge('a', 'b'))).toBe(0);

    // The state of the earlier search outlives a command that never started, and must not pass for its result.
    expect((await cli(['explore', '--shard', '2/2', '--out', at('b'), '--runs', 'many'])).code).toBe(2);
    expect(exitCodeOf(await merge('a', 'b'))).toBe(3);
  });
});

describe('a search that 0.3.0 stored', () => {
  const stored = (name) => bundled('fixtures/stored-search', name);

  it('merges to the report that 0.3.0 made of it', async () => {
    const report = await mergeSearches([stored('shards')]);
    expect(report).toEqual(JSON.parse(readFileSync(stored('merged.json'), 'utf8')));
    expect(exitCodeOf(report)).toBe(1);
  });

  it('is left whole for its own release to resume', async () => {
    const at = scratch();
    cpSync(stored('shards'), at('out'), { recursive: true });
    const resumed = explore({ ...SEARCH, shard: '1/2', out: at('out'), resume: true });
    await expect(resumed).rejects.toThrow('differs in the release of scalesafe');
    for (const name of readdirSync(stored('shards')))
      expect(readFileSync(at(`out/${name}`))).toEqual(readFileSync(stored(`shards/${name}`)));
  });
});
