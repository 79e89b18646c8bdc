import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { digestAhead, digestOfFile } from './digest-of-file.ts';

const folder = mkdtempSync(join(tmpdir(), 'scalesafe-'));
afterAll(() => rmSync(folder, { recursive: true }));

const digestOf = (bytes) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;

test('a digest that was begun ahead is right, and is not given again for a file that has been rebuilt', async () => {
  const [file, first] = [join(folder, 'controller'), Buffer.alloc(2 ** 25 + 1, 'ab')];
  writeFileSync(file, first);
  digestAhead(file);
  expect(await digestOfFile(file)).toBe(digestOf(first));
  writeFileSync(file, 'rebuilt');
  expect(await digestOfFile(file)).toBe(digestOf('rebuilt'));
});

test('a missing file is reported when its digest is needed', async () => {
  digestAhead(join(folder, 'missing'));
  await expect(digestOfFile(join(folder, 'missing'))).rejects.toThrow('ENOENT');
});
