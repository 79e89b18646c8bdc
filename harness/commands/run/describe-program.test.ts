import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../../dev/testing/scratch.ts';
import { nameOfProgram } from '../../reports/findings.ts';
import { describeProgram } from './describe-program.ts';
import { subjectsOf } from './subjects.ts';

test.each([
  [['./script'], true],
  [[process.execPath, './script'], true],
  [['./compiled'], false],
])('the record of %j says whether it has imports that no digest covers', async (command, hasImports) => {
  const controller = { apiVersion: 'scalesafe/v1', kind: 'Controller', name: 'c', role: 'autoscaler', platform: 'aws' };
  const at = scratch({ script: '#!/bin/sh\n', compiled: '\x7fELF', 'c.yaml': { ...controller, command } });
  for (const file of ['script', 'compiled']) chmodSync(at(file), 0o755);
  const [subject] = await subjectsOf({ controller: at('c.yaml') });
  expect(nameOfProgram(await describeProgram(subject)).endsWith('(its imports are not covered)')).toBe(hasImports);
});
