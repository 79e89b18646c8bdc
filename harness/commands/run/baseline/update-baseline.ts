import { existsSync } from 'node:fs';
import { chmod, realpath, stat } from 'node:fs/promises';
import { dirname, relative, resolve } from 'node:path';
import { type Document, isSeq, parseDocument, visit, type YAMLMap, type YAMLSeq } from 'yaml';
import { LIMITS } from '../../../model/limits.ts';
import { UsageError } from '../../../model/usage-error.ts';
import type { Damage, Result } from '../../../reports/run-report.ts';
import { readText } from '../../../system/files/read-text.ts';
import { targetOf } from '../../../system/files/walk-folder.ts';
import { writeWhole } from '../../../system/files/write-whole.ts';
import { type Baseline, type KnownEntry, keyOf } from './baseline.ts';
import type { Outdated } from './outdated.ts';

const EMPTY = `# Known failures. Replace each reason with your own, such as a link to the bug: updates keep it.
apiVersion: scalesafe/v1
kind: Baseline
known: []
`;

/**
 * Adds the new failures, widens the entries of those that got worse, and drops the outdated entries. Every other entry,
 * and every reason and comment, stays as written. Returns a warning for each entry that it widened.
 */
export async function updateBaseline(
  file: string,
  old: Baseline | undefined,
  results: readonly Result[],
  outdated: Outdated[],
): Promise<string[]> {
  const document = parseDocument(existsSync(file) ? readText(file, LIMITS.yamlBytes) : EMPTY, { merge: true });
  const known = document.get('known') as YAMLSeq;
  if (!isSeq(known)) throw new UsageError(`Cannot update ${file}: write \`known\` as a plain list.`);
  const entries = old?.known ?? [];
  const failures = results.filter(({ verdict, known }) => verdict === 'fail' && known === undefined);
  const dropped = new Set(outdated.map(({ index }) => index));
  if (dropped.size + failures.length > 0) spellOutAliases(document);

  const warnings: string[] = [];
  for (const result of failures) {
    const index = entries.findIndex((entry) => keyOf(entry) === keyOf(result));
    const entry = entries[index];
    if (entry?.verdict !== 'fail') {
      dropped.add(index);
      known.add(document.createNode(entryFor(result, file)));
    } else if (widen(known.items[index] as YAMLMap, entry, result)) {
      warnings.push(`${file}: the entry for ${keyOf(entry)} now accepts more. Check that its reason still holds.`);
    }
  }
  known.items = known.items.filter((_, index) => !dropped.has(index));
  known.flow = known.items.length === 0;
  await replaceContent(file, document.toString({ lineWidth: 0 }));
  return warnings;
}

function entryFor(result: Result, file: string) {
  const { contract, case: name, platform, alongside, replicas, source, story, message, breaches, damage } = result;
  const own = source && relative(dirname(file), source.file);
  return {
    contract,
    case: name,
    platform,
    alongside,
    replicas,
    file: own,
    reason: story?.[0] ?? message,
    broke: breaches,
    atMost: damage,
  };
}

/** Makes an entry accept this failure as well as those that it accepted before. Returns whether that changed it. */
function widen(node: YAMLMap, { broke, atMost = {}, message }: KnownEntry, result: Result): boolean {
  const before = JSON.stringify(node);
  const added = result.breaches?.filter((breach) => broke && !broke.includes(breach)) ?? [];
  if (broke && added.length > 0) node.set('broke', [...broke, ...added]);
  const raised = Object.entries(result.damage ?? {}).filter(
    ([key, amount]) => amount > (atMost[key as keyof Damage] ?? Infinity),
  );
  if (raised.length > 0) node.set('atMost', { ...atMost, ...Object.fromEntries(raised) });
  if (message && !result.message.includes(message)) node.delete('message');
  return JSON.stringify(node) !== before;
}

/** An alias may stand for part of an entry that is about to be dropped or changed, so each gets a copy of its own. */
function spellOutAliases(document: Document) {
  visit(document, { Alias: (_, alias) => document.createNode(alias.resolve(document)?.toJS(document)) });
}

/** A link stays a link, even if its target is not there yet, and the file keeps its permissions. */
async function replaceContent(file: string, text: string): Promise<void> {
  const link = targetOf(file);
  if (link !== undefined) {
    await stat(file).catch(({ code }) => {
      if (code === 'ELOOP') throw new UsageError(`--baseline: ${file} is a link that leads back to itself. Remove it.`);
    });
    return replaceContent(resolve(await realpath(dirname(file)), link), text);
  }
  const before = await stat(file).catch(() => undefined);
  await writeWhole(file, text);
  if (before) await chmod(file, before.mode);
}

/** Says why a result still breaks the build after an update. */
export function describeUnrecorded(result: Result): string {
  const advice =
    result.verdict === 'inconclusive'
      ? 'it is inconclusive. To accept that, add an entry with `verdict: inconclusive` and a `message` yourself.'
      : result.verdict === 'error'
        ? 'it ended in an error, which no baseline accepts.'
        : 'one of its repeats gave no answer.';
  return `The baseline was not made to accept ${keyOf(result)}: ${advice}`;
}
