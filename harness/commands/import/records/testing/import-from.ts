import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createNames } from '../../names.ts';
import { readInputs } from '../../read-inputs.ts';
import { importRecords } from '../import-records.ts';

/** Imports files with the given contents. A list is written as JSON lines. */
export async function importFrom(...contents: (string | object[])[]) {
  const out = mkdtempSync(join(tmpdir(), 'records-'));
  onTestFinished(() => rmSync(out, { recursive: true }));
  const paths = contents.map((content, index) => {
    const file = join(out, `export-${index + 1}`);
    writeFileSync(file, typeof content === 'string' ? content : content.map((one) => JSON.stringify(one)).join('\n'));
    return file;
  });
  const { records } = await readInputs(paths);
  const { files, notes } = await importRecords({ records, names: createNames(), out });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(out, name), text);
  return { out, files, said: notes.join('\n') };
}
