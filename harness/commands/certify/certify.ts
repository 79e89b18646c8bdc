import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { titleOf } from '../../contract/contract.ts';
import type { Journal } from '../../judge/journal.ts';
import { UsageError } from '../../model/usage-error.ts';
import { prepareOut } from '../../reports/out-folder.ts';
import { titleOfResult } from '../../reports/run-report.ts';
import { writeWhole } from '../../system/files/write-whole.ts';
import { createScrubber } from '../../system/secrets/scrubber.ts';
import type { Cluster } from '../../world/clusters/cluster.ts';
import { chooseClock } from '../../world/time/choose-clock.ts';
import { excuse, type KnownEntry, loadBaseline } from '../run/baseline/baseline.ts';
import { type PlannedTrial, plan } from '../run/plan.ts';
import type { RunOptions } from '../run/run-options.ts';
import { runTrials } from '../run/run-trials.ts';
import { refuseStack } from '../run/stack.ts';
import { assess } from './assess.ts';
import { formatBadge } from './badge.ts';
import { bundledSuite, harnessVersion, versionOfSuite } from './bundled-suite.ts';
import { digestOfData } from './canonical.ts';
import { describeSubject } from './describe-subject.ts';
import { formatPage } from './page.ts';
import { openBundle } from './read-bundle.ts';
import { type ConformanceReport, FILES, journalPath, profileName, type Setup, setupSchema } from './report.ts';
import type { Scrub } from './scrub.ts';
import { sealJournal } from './seal.ts';
import { rulesOf, type Suite } from './suite.ts';

export interface CertifyOptions extends Omit<RunOptions, 'failFast'> {
  out: string;
  baseline?: string;
  implementation?: Partial<Setup['implementation']>;
}

const DEFAULT_REPEATS = 3;
const MOST_JOBS = 256;

/** Runs whole profiles and writes the bundle. An interrupted run leaves its journals, and no report. */
export async function certify({ out, ...options }: CertifyOptions): Promise<ConformanceReport> {
  refuseStack(options, 'a certificate is for one controller, on the contracts as they are written');
  const { repeat = DEFAULT_REPEATS, seed = 1, signal } = options;
  const baseline = options.baseline === undefined ? undefined : loadBaseline(options.baseline);
  const [suite, trials] = await Promise.all([bundledSuite(), plan(options)]);
  const filter = filterOf(trials, options);
  const rules = rulesOf(suite, { filter });
  refuseStrangers(trials, suite);
  if ((await readdir(out).catch(() => [])).length > 0)
    throw new UsageError(
      `--out: ${out} is not empty, and a bundle holds the evidence of one run only. Name a new folder.`,
    );

  const tested = trials.map(({ controllers: [controller], platform }) => ({ controller, platform }));
  const scrub = createScrubber(tested.flatMap(({ controller }) => controller.secrets)).data;
  const byProfile = new Map(tested.map((one) => [profileName(one.controller.role, one.platform.name), one]));
  const subjects: Setup['subjects'] = [];
  for (const one of byProfile.values()) subjects.push(await describeSubject(one, rules, options.image, scrub));
  const { product = subjects[0]?.controller.name, ...implementation } = options.implementation ?? {};
  const stated = {
    implementation: scrub({ ...implementation, product }),
    ...(filter && { filter }),
    ...(options.set && { set: options.set }),
    ...(baseline && { baseline: baseline.known.map((entry) => describeEntry(entry, scrub)) }),
    subjects,
  };
  const digest = digestOfData(suite);
  const date = new Date().toISOString();

  let setup: Setup | undefined;
  async function keep(journal: Journal, { name, version }: Cluster) {
    const { header } = journal;
    setup ??= setupSchema.parse({
      ...stated,
      apiVersion: 'scalesafe/v1',
      kind: 'ConformanceReport',
      date,
      suite: { version: versionOfSuite(digest), digest },
      harness: { version: harnessVersion() },
      cluster: { name, version },
      runs: { repeat, seed, time: header.time },
    });
    const path = journalPath(header.contract.role, header.platform, titleOf(header.contract), header.seed);
    await writeWhole(join(out, path), sealJournal(setup, journal));
  }

  await prepareOut(out);
  // Aged time rules out success, so a controller whose clock cannot be moved is really waited for, unless it is a rehearsal.
  const time = {
    clock: options.clock,
    realTime: undefined,
    fallback: options.realTime === false ? 'aged' : 'real',
  } as const;
  const { mode } = chooseClock(
    time,
    tested.map(({ controller }) => controller),
    (options.cluster ?? 'embedded') !== 'embedded',
  );
  // A run in real time is nearly all waiting, so they all wait together.
  const jobs = options.jobs ?? (mode === 'real' ? Math.min(MOST_JOBS, trials.length * repeat) : undefined);
  await runTrials(
    trials.map((trial) => ({ ...trial, invariants: rules.invariants })),
    { ...options, ...time, repeat, seed, jobs, onJournal: keep },
    { excuse: (result) => excuse(baseline, result) },
  );

  const unfinished = (cause: string) => new Error(`No report was written: ${cause}`, { cause });
  if (signal?.aborted) throw unfinished(`the run was interrupted. The journals so far are in ${out}.`);
  if (!setup) throw unfinished('no run left a journal.');
  let report: ConformanceReport;
  try {
    report = { ...setup, profiles: assess(setup, suite, openBundle(out).read) };
  } catch (error) {
    throw error instanceof UsageError ? unfinished(`the evidence is incomplete.\n${error.message}`) : error;
  }
  await writeWhole(join(out, FILES.suite), `${JSON.stringify(suite, null, 1)}\n`);
  await writeWhole(join(out, FILES.page), formatPage(report));
  await writeWhole(join(out, FILES.badge), formatBadge(report));
  await writeWhole(join(out, FILES.report), stringify(report, { aliasDuplicateObjects: false, lineWidth: 0 }));
  return report;
}

function describeEntry({ platform, verdict, reason, ...entry }: KnownEntry, scrub: Scrub) {
  return { contract: titleOfResult(entry), platform, verdict, reason: scrub(reason) };
}

function filterOf(trials: PlannedTrial[], { contracts = [], level }: RunOptions): Setup['filter'] {
  const words = [...contracts, ...(level ? ['--level', level] : [])];
  const selected = [...new Set(trials.map(({ contract }) => titleOf(contract)))];
  return words.length > 0 ? { arguments: words, selected } : undefined;
}

function refuseStrangers(trials: PlannedTrial[], { needs }: Suite) {
  const stranger = trials.find(({ contract, entry }) => entry.selector !== contract.name || !needs[titleOf(contract)]);
  const foreign = stranger?.entry.selector ?? trials[0]?.entry.invariantSelectors[0];
  if (foreign)
    throw new UsageError(
      `${foreign} is not in the conformance suite, which holds the bundled contracts only. Use \`scalesafe run\` for it.`,
    );
  if (trials.every(({ unsupported }) => unsupported))
    throw new UsageError('There is nothing to certify: every selected contract is unsupported.');
}
