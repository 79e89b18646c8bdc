import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { bundled } from '../system/files/bundled.ts';
import { scratch } from './testing/scratch.ts';

test('the package holds the examples, and every file that its README and its docs link to', () => {
  // A copy without scripts is packed, because packing the project itself would rebuild it under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(bundled('package.json'), 'utf8'));
  const at = scratch({ 'package.json': JSON.stringify(manifest) });
  for (const file of ['README.md', 'LICENSE']) copyFileSync(bundled(file), at(file));
  for (const folder of ['docs', 'examples', 'suites', 'schemas', 'fixtures'])
    cpSync(bundled(folder), at(folder), { recursive: true });
  const listing = execFileSync('npm', ['pack', '--dry-run', '--json', '--offline'], { cwd: at(), encoding: 'utf8' });
  const packed = JSON.parse(listing)[0].files.map(({ path }) => path);

  const linked = packed
    .filter((path) => path.endsWith('.md'))
    .flatMap((page) =>
      [...readFileSync(at(page), 'utf8').matchAll(/\]\((?!https?:)([^)#\s]+)/g)].map(([, to]) =>
        join(dirname(page), to),
      ),
    );
  expect(linked).toEqual(expect.arrayContaining(['docs/platforms.md', 'examples/alicloud', 'examples/hetzner']));
  expect(linked.filter((to) => !packed.some((path) => path === to || path.startsWith(join(to, '/'))))).toEqual([]);
});
