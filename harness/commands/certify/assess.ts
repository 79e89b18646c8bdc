import type { Contract } from '../../contract/contract.ts';
import { UsageError } from '../../model/usage-error.ts';
import { type Examined, examineRun } from './examine-run.ts';
import { grade } from './grade.ts';
import { membershipOf } from './profile.ts';
import {
  type CertifiedSubject,
  type ContractRecord,
  type Part,
  type Profile,
  profileName,
  type Setup,
} from './report.ts';
import { rulesOf, type Suite } from './suite.ts';

const WORST_FIRST = ['fail', 'error', 'inconclusive', 'pass'] as const;

/**
 * Derives a report's results from its journals. `certify` writes what this gives, and `verify` compares with it.
 * Throws a `UsageError`, with a line for each flaw, unless the evidence is complete.
 */
export function assess(setup: Setup, suite: Suite, read: (path: string) => Buffer): Profile[] {
  const rules = rulesOf(suite, setup);
  const seeds = Array.from({ length: setup.runs.repeat }, (_, index) => setup.runs.seed + index);
  const flaws: string[] = [];

  function examine(subject: CertifiedSubject, contract: Contract): Examined[] {
    return seeds.flatMap((seed) => {
      try {
        return examineRun({ setup, subject, contract, invariants: rules.invariants, seed }, read);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        flaws.push(error.message);
        return [];
      }
    });
  }

  function partOf(subject: CertifiedSubject, titles: string[]): Part {
    const doubts: string[] = [];
    const contracts = titles.map((name): ContractRecord => {
      if (subject.unsupported.includes(name)) return { name, verdict: 'unsupported', runs: [] };
      if (setup.filter?.selected.includes(name) === false) return { name, verdict: 'skipped', runs: [] };
      const contract = rules.contracts.get(name) as Contract;
      const examined = examine(subject, contract);
      const runs = examined.map(({ record }) => record);
      const verdict = WORST_FIRST.find((one) => runs.some((run) => run.verdict === one)) ?? 'error';
      if (verdict === 'pass' && new Set(examined.map(({ fingerprint }) => fingerprint)).size < runs.length)
        doubts.push(`${name} has runs that are the same event for event, so they are not repeats.`);
      return {
        name,
        verdict,
        ...(runs.some((run) => run.verdict !== verdict) && { flaky: true }),
        ...(Object.keys(contract.without).length > 0 && { without: contract.without }),
        runs,
      };
    });
    return grade(setup, contracts, doubts);
  }

  const profiles = setup.subjects.map((subject): Profile => {
    const name = profileName(subject.role, subject.platform.name);
    if (setup.runs.time === 'virtual' && subject.controller.program)
      flaws.push(`${name}: time cannot be virtual for a program that has a clock of its own.`);
    const { core, extended, unsupported } = membershipOf(suite, rules, subject);
    return {
      name,
      core: partOf(subject, core),
      ...(extended.length > 0 && { extended: partOf(subject, extended) }),
      unsupported: unsupported.map((title) => ({ name: title, needs: suite.needs[title] ?? [] })),
    };
  });
  if (flaws.length > 0) throw new UsageError(flaws.join('\n'));
  return profiles;
}
