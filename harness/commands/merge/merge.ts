import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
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
  const warnings = [...new Set(parts.flatMap(({ report }) => report.warnings ?? []))];
  const { apiVersion, kind, seed, cluster, programs } = first;
  const merged = {
    ...{ apiVersion, kind, seed, cluster, results },
    ...(programs && { programs }),
    ...(warnings.length > 0 && { warnings }),
    ...(baselineProblems.length > 0 && { baselineProblems }),
  };
  if (out === undefined) return merged;
  await prepareOut(out);
  // A shard's own report must not be overwritten by a merge that then fails.
  if (parts.every(({ file }) => realpathSync(dirname(file)) !== realpathSync(out))) {
    await beginReports(out, { apiVersion, kind, seed, cluster, results: [], notRun: results.length });
  }
  for (const part of parts) await copyEvidence(part, out);
  await writeReports(out, merged);
  return merged;
}

function readPart(path: string): Part {
  const file = existsSync(path) && statSync(path).isDirectory() ? join(path, 'report.json') : path;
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
  const { count } = first.shard;
  for (const part of parts) refuseIfDifferent(part, first, differencesBetween(part, first));
  // A wrapper script may turn out to need another clock only once it has started, which no plan can know.
  const timed = parts.filter((part) => clocksOf(part) !== '');
  for (const part of timed) {
    const other = timed[0] as Part;
    refuseIfDifferent(part, other, clocksOf(part) === clocksOf(other) ? [] : ['clock']);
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

const clocksOf = ({ report }: Part) => [...new Set(report.results.flatMap(({ clock }) => clock ?? []))].sort().join();

function differencesBetween({ shard: one }: Part, { shard: other }: Part): string[] {
  if (one.count !== other.count || one.index > other.count) return ['number of shards'];
  if (one.plan === other.plan) return [];
  if (!one.parts !== !other.parts) return ['release of scalesafe'];
  const named = Object.keys(one.parts ?? {}).filter((name) => one.parts?.[name] !== other.parts?.[name]);
  return named.length > 0 ? named : ['contracts or flags'];
}

function refuseIfDifferent(one: Part, other: Part, differences: string[]) {
  if (differences.length === 0) return;
  throw new UsageError(
    `${one.file} and ${other.file} are shards of different runs. They differ in the ${differences.join(', and in the ')}. ` +
      'Give every shard the same program, files, flags and n.',
  );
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
