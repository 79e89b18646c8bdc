import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { cli } from '../../dev/testing/cli.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { bundled } from '../../system/files/bundled.ts';
import { exampleWith, smallAutoscaler } from './testing/example.ts';

describe('what a plugin prints', () => {
  test("goes to standard error, without its own secrets or the controller's", async () => {
    const plugin = `const key = process.env.API_KEY;
console.log('at import:', key, 'scalesafe-dummy-token');
${exampleWith(`name(call) {
  console.info({ header: call.headers.get('authorization') });
  process.stdout.write('in pieces: ' + key.slice(0, 5));
  setTimeout(() => console.warn('later:', btoa(key)));
  process.stderr.write(Buffer.from(key.slice(5) + '\\n'));
  return api.name(call);
}`)}`;
    const at = scratch({ ...smallAutoscaler({ plugin: './vendor.mjs', secrets: ['API_KEY'] }), 'vendor.mjs': plugin });
    const args = ['run', 'idempotent-delete/healthy', '--controller', 'controller.yaml', '--format', 'json'];
    const { stdout, stderr } = await cli(args, { cwd: at(), env: { API_KEY: 'correct-horse-battery' } });
    expect(JSON.parse(stdout).results).toMatchObject([{ verdict: 'pass' }]);
    expect([...new Set(stderr.trim().split('\n'))]).toEqual([
      'at import: [secret] [secret]',
      "{ header: 'Bearer [secret]' }",
      'in pieces: [secret]',
      'later: [secret]',
    ]);
  });

  test('is not lost if the plugin never starts', async () => {
    const at = scratch({ 'vendor.mjs': `console.log('so far so good'); throw new Error('boom');` });
    expect((await cli(['check-plugin', 'vendor.mjs'], { cwd: at() })).stderr).toContain('so far so good');
  });
});

describe('a loop that never ends', () => {
  // The first call sets the patience, so this saves waiting for the real one.
  const HURRY = `import { watchForEndlessLoops } from '${pathToFileURL(bundled('dist/bundle/endless-loop.js'))}';
watchForEndlessLoops(2000);`;

  test.for([
    ['at import', 'for (;;);'],
    ['after an await', exampleWith('client: (send) => ({ ...api.client(send), async read() { await 0; for (;;); } })')],
    ['of promises', exampleWith('client: (send) => ({ ...api.client(send), async read() { for (;;) await 0; } })')],
  ])('%s ends the command, which names the plugin', async ([, text]) => {
    const at = scratch({ 'vendor.mjs': text, 'hurry.mjs': HURRY });
    const env = { NODE_OPTIONS: '--import ./hurry.mjs' };
    const { code, stderr } = await cli(['check-plugin', 'vendor.mjs'], { cwd: at(), env });
    expect([code, stderr]).toEqual([
      3,
      expect.stringMatching(/^error: the plugin vendor.mjs(:\d)? did not yield for 2s\. .*\n$/),
    ]);
  });
});
