import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';

/** A folder with these files, removed when the test ends. A file that is given as an object is written as YAML. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'scalesafe-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isData = typeof content !== 'string' && !Buffer.isBuffer(content);
    writeFileSync(join(folder, name), isData ? stringify(content) : content);
  }
  return (...path) => join(folder, ...path);
}
