import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { digestOf } from '../../judge/journal-text.ts';
import { LIMITS } from '../../model/limits.ts';
import { UsageError } from '../../model/usage-error.ts';
import { beginReports, prepareOut, writeReports } from '../../reports/out-folder.ts';
import { readReport } from '../../reports/read-report.ts';
import type { Attempt, Result, RunReport } from '../../reports/run-report.ts';
import { readBytes } from '../../system/files/read-text.ts';
import { writeWhole } from '../../system/files/write-whole.ts';

interface Part {
  file: string;
  report: RunReport;
  shard: NonNullable<RunReport['shard']>;
}

/** Joins the `--out` folders of all the shards of one run into the report that one process would have made. */
export async function merge(paths: readonly string[], { out }: { out?: string } = {}): Promise<RunReport> {
  const parts = inOrder(paths.map(readPart));
  const [{ report: first, shard }] = parts as [Part];
  const results = Array.from({ length: shard.total }, (_, place) => {
    return parts[place % shard.count]?.report.results[Math.floor(place / shard.count)] as Result;
  });
  const baselineProblems = [...new Set(parts.flatMap(({ report }) => report.baselineProblems ?? []))].sort();
  const { apiVersion, kind, seed, cluster } = first;
  const merged = { apiVersion, kind, seed, cluster, results, ...(baselineProblems.length > 0 && { baselineProblems }) };
  if (out === undefined) return merged;
  await prepareOut(out);
  // A shard's own report must not be overwritten by a merge that then fails.
  if (parts.every(({ file }) => resolve(dirname(file)) !== resolve(out))) {
    await beginReports(out, { apiVersion, kind, seed, cluster, results: [], notRun: results.length });
  }
  for (const part of parts) await copyEvidence(part, out);
  await writeReports(out, merged);
  return merged;
}

function readPart(path: string): Part {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, 'report.json') : path;
  const report = readReport(file);
  const { shard, results } = report;
  if (!shard)
    throw new UsageError(`${file}: this is a whole run, not a shard. Merge the folders of \`run --shard i/n --out\`.`);
  const due = Math.max(0, Math.ceil((shard.total - shard.index + 1) / shard.count));
  if (results.length !== due || report.notRun) {
    throw new UsageError(
      `${file}: shard ${shard.index}/${shard.count} has ${results.length} of its ${due} results. Run it again, to the end.`,
    );
  }
  return { file, report, shard };
}

function inOrder(parts: Part[]): Part[] {
  const [first] = parts;
  if (!first) throw new UsageError('There is nothing to merge. Name the folder of each shard.');
  const { count, plan } = first.shard;
  const stranger = parts.find(({ shard }) => shard.plan !== plan || shard.count !== count || shard.index > count);
  if (stranger) {
    throw new UsageError(
      `${stranger.file} and ${first.file} are shards of different runs. Give every shard the same contracts, flags and n.`,
    );
  }
  return Array.from({ length: count }, (_, place) => {
    const [part, twin] = parts.filter(({ shard }) => shard.index === place + 1);
    if (!part) throw new UsageError(`Shard ${place + 1}/${count} is missing. Name its folder too.`);
    if (twin)
      throw new UsageError(
        `${part.file} and ${twin.file} overlap: both are shard ${place + 1}/${count}. Name only one.`,
      );
    return part;
  });
}

async function copyEvidence({ file, report }: Part, out: string) {
  for (const { journal, journalDigest, log } of report.results.flatMap<Partial<Attempt>>(
    (result) => result.repeats ?? result,
  )) {
    for (const path of [journal, log].filter((one) => one !== undefined)) {
      const source = join(dirname(file), path);
      const bytes = readBytes(source, LIMITS.journalBytes);
      if (path === journal && digestOf(bytes) !== journalDigest) {
        throw new UsageError(`${source}: this is not the journal that ${file} describes. Run the shard again.`);
      }
      await writeWhole(join(out, path), bytes);
    }
  }
}
