import { expect, test } from 'vitest';
import { play } from '../dev/testing/documents.ts';
import { formatMarkdown } from './markdown.ts';
import { report } from './testing/sample-report.ts';
import { formatResult } from './text.ts';

test('a result says how often each expectation was put to the test, and the terminal names the idle ones', async () => {
  const result = await play({
    expect: [
      { on: 'machine.deleting', always: "machine.name == 'idle'", because: 'Once.' },
      { on: 'machine.deleting', never: "machine.name == 'workers-1' && machine.healthy", because: 'Another went.' },
      { on: 'pod.killed', never: "pod.load == 'pinned'", because: 'No pod died.' },
      { count: { on: 'pod.evicted', atMost: 0 }, because: 'None, as promised.' },
      { order: [{ on: 'machine.deleting' }, { on: 'machine.gone' }], because: 'Both.' },
      { finally: 'machines.idle.gone', because: 'At the end.' },
    ],
  });
  expect(result.verdict).toBe('pass');
  expect(result.tested.filter(({ invariant }) => !invariant).map(({ times }) => times)).toEqual([1, 0, 0, 1, 2, 1]);
  expect(result.tested).toContainEqual({ invariant: 'floor', because: expect.any(String), times: 1 });
  expect(formatResult(result).split('\n').slice(1)).toEqual([
    '  Never put to the test: Another went.',
    '  Never put to the test: No pod died.',
  ]);
  const summary = formatMarkdown({ ...report([result]), warnings: ['A file was left out.'] });
  expect(summary).toMatch(/Warning.*A file was left out.*Never put to the test: No pod died/s);
});
