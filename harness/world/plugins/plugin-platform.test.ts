import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lint } from '../../commands/lint/lint.ts';
import { cli } from '../../dev/testing/cli.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { run } from '../../index.ts';
import { bundled } from '../../system/files/bundled.ts';
import { readPlugin } from './read-plugin.ts';
import { EXAMPLE, exampleWith, smallAutoscaler } from './testing/example.ts';

const project = (plugin, changes = {}) =>
  scratch({ ...smallAutoscaler({ plugin: './vendor.mjs', ...changes }), 'vendor.mjs': plugin });
const healthy = (at, options = {}) =>
  run({ contracts: ['idempotent-delete/healthy'], controller: at('controller.yaml'), ...options });

describe('the DigitalOcean example', () => {
  test('imports nothing but the public entry point, and its Controller file is valid', async () => {
    expect(readFileSync(EXAMPLE, 'utf8').match(/(?<=^import .*')[^']+(?=';)/gm)).toEqual(['scalesafe/platform']);
    expect(await lint([bundled('examples/digitalocean')])).toMatchObject({ files: [expect.any(String)], problems: [] });
  });

  test('inherits the contracts whose features it has', async () => {
    const at = scratch(smallAutoscaler());
    const contracts = ['idempotent-delete/healthy', 'lost-response[timeout]', 'scale-in-protection'];
    const { results } = await healthy(at, { contracts });
    expect(results.map(({ platform, verdict }) => `${platform} ${verdict}`)).toEqual([
      'digitalocean pass',
      'digitalocean pass',
      'digitalocean unsupported',
    ]);
  });

  const binary = process.env.SCALESAFE_CA_DIGITALOCEAN;
  test.skipIf(!binary)('serves the real cluster-autoscaler at SCALESAFE_CA_DIGITALOCEAN', async () => {
    const controller = bundled('examples/digitalocean/cluster-autoscaler.yaml');
    const { results } = await run({ contracts: ['stops-at-limits'], controller, binary });
    expect(results).toMatchObject([{ verdict: 'pass' }]);
  });
});

describe('loading a plugin', () => {
  test.each([
    ['throw new Error("boom");', 'being imported: boom'],
    ['export const platform = {};', 'export default definePlatform'],
    ['export default { name: "digitalocean", features: [], serve() {} };', 'wrap it in definePlatform'],
    ['export default { apiVersion: "scalesafe/v1", name: "aws", features: [], serve() {} };', 'built-in platform'],
    [
      'export default { apiVersion: "scalesafe/v1", name: "digitalocean", features: ["marks"], serve() {} };',
      'features.0',
    ],
  ])('%s is an error in a run, and a problem for lint', async (text, words) => {
    const at = project(text);
    const [{ verdict, message }] = (await healthy(at)).results;
    expect([verdict, message]).toEqual(['error', expect.stringContaining(words)]);
    expect(message).toContain(at('vendor.mjs'));
    expect((await lint([at('controller.yaml')])).problems).toEqual([expect.stringContaining(words)]);
  });

  test('an import that never ends is given up', async () => {
    const at = scratch({ 'vendor.mjs': 'await new Promise(() => {});' });
    await expect(readPlugin(at('vendor.mjs'), 100)).rejects.toThrow(
      /vendor.mjs failed while being imported: it did not finish/,
    );
  });

  test.each([
    [{ plugin: './none.mjs' }, {}, /controller.yaml:\d+: .*none.mjs: there is no such file/],
    [{}, { plugin: 'none.mjs' }, /--plugin: none.mjs: there is no such file/],
    [{ platform: 'aws' }, {}, /defines digitalocean, not aws/],
    [{ options: { decrementDeleting: true } }, {}, /Did you mean "decrementsDeleting"/],
    [{ options: { decrementsDeleting: 'yes' } }, {}, /expected true or false/],
    [{}, { controller: 'reference', plugin: EXAMPLE }, /--plugin needs --controller/],
  ])('%j with %j is bad usage', async (changes, options, message) => {
    await expect(healthy(project(exampleWith(''), changes), options)).rejects.toMatchObject({
      name: 'UsageError',
      message: expect.stringMatching(message),
    });
  });
});

describe('the command line', () => {
  const ENDED = /error: the plugin vendor.mjs ended the process/;

  test('--plugin takes the place of the key, and is part of the command that repeats a run', async () => {
    const at = scratch({ ...smallAutoscaler(), 'vendor.mjs': exampleWith('name: () => context.nothing.here') });
    const { code, stdout } = await cli(
      ['run', 'healthy', '--controller', 'controller.yaml', '--plugin', 'vendor.mjs'],
      { cwd: at() },
    );
    expect(code).toBe(3);
    expect(stdout).toMatch(
      /ERROR[\s\S]*the plugin vendor.mjs:2 failed while naming[\s\S]*Run again: .*--plugin vendor.mjs/,
    );
  });

  test.each([
    ['a timer left running', `setInterval(() => {}, 1000); ${exampleWith('')}`, 0, /OK +isolation/],
    ['a broken rule', exampleWith('identify: () => ({ providerId: "x" })'), 1, /BROKEN identity/],
    ['a syntax error', 'export default {', 3, /the plugin vendor.mjs failed while being imported/],
    ['process.exit(0) in a function', exampleWith('name: () => process.exit(0)'), 3, ENDED],
    ['process.exit(0) at import', 'process.exit(0);', 3, ENDED],
    ['process.exit(0) in a timer', `setTimeout(() => process.exit(0), 20); ${exampleWith('')}`, 3, ENDED],
  ])('check-plugin, with %s', async (_, text, exitCode, words) => {
    const { code, stdout, stderr } = await cli(['check-plugin', 'vendor.mjs'], {
      cwd: scratch({ 'vendor.mjs': text })(),
    });
    expect([code, stdout + stderr]).toEqual([exitCode, expect.stringMatching(words)]);
  });
});
