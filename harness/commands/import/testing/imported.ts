import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { scratch } from '../../../dev/testing/scratch.ts';
import { type ImportOptions, importFiles } from '../import.ts';

/** Imports one file with the given content. */
export async function imported(content: string | object, options: Partial<ImportOptions> = {}) {
  const at = scratch({ input: content });
  const { notes } = await importFiles([at('input')], { out: at('out'), ...options });
  const text = (name: string) => readFileSync(at('out', name), 'utf8');
  return { at, text, notes: notes.join('\n'), yaml: (name: string) => parse(text(name)) };
}
