import { existsSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { isSeq, parseDocument, type YAMLSeq } from 'yaml';
import { LIMITS } from '../../../model/limits.ts';
import type { Result } from '../../../reports/run-report.ts';
import { readText } from '../../../system/files/read-text.ts';
import { writeWhole } from '../../../system/files/write-whole.ts';
import { type Baseline, keyOf } from './baseline.ts';
import type { Outdated } from './outdated.ts';

const EMPTY = `# Known failures. Replace each reason with your own, such as a link to the bug: updates keep it.
apiVersion: scalesafe/v1
kind: Baseline
known: []
`;

/** Adds the new failures and drops the outdated entries. Every other entry, reason and comment stays as written. */
export async function updateBaseline(
  file: string,
  old: Baseline | undefined,
  results: readonly Result[],
  outdated: Outdated[],
) {
  const document = parseDocument(existsSync(file) ? readText(file, LIMITS.yamlBytes) : EMPTY, { merge: true });
  const listed = new Map(old?.known.map((entry, index) => [keyOf(entry), index]));
  const failures = results.filter(({ verdict, known }) => verdict === 'fail' && known === undefined);
  const dropped = new Set([
    ...outdated.map(({ index }) => index),
    ...failures.map((result) => listed.get(keyOf(result))),
  ]);

  // A kept entry's reason may be a YAML alias of a dropped entry's, so aliases are replaced by their text first.
  if (dropped.size > 0)
    old?.known.forEach(({ reason }, index) => void keepReason(document.getIn(['known', index]), reason));
  const known = document.get('known') as YAMLSeq;
  if (!isSeq(known)) throw new Error(`Cannot update ${file}: write \`known\` as a plain list.`, { cause: known });
  known.items = known.items.filter((_, index) => !dropped.has(index));
  for (const { contract, case: name, platform, source, story, message } of failures) {
    const own = source && relative(dirname(file), source.file);
    known.add(document.createNode({ contract, case: name, platform, file: own, reason: story?.[0] ?? message }));
  }
  known.flow = known.items.length === 0;
  await writeWhole(file, document.toString({ lineWidth: 0 }));
}

function keepReason(entry: unknown, reason: string) {
  const map = entry as { get?(key: string): unknown; set(key: string, value: string): void };
  if (map.get && map.get('reason') !== reason) map.set('reason', reason);
}
