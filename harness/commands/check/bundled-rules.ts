import { readFileSync } from 'node:fs';
import { BUNDLED, readCatalogue } from '../../contract/bundled-contracts.ts';
import { titleOf } from '../../contract/contract.ts';
import { selectContracts } from '../../contract/select-contracts.ts';
import type { JournalHeader } from '../../judge/journal.ts';
import { bundled } from '../../system/files/bundled.ts';
import { digestOfInvariant, matchRecord, type RuleRecord, recordRules } from './rule-record.ts';

export const RULES_RECORD = bundled('fixtures/released-rules.json');

/** The digests of the bundled rules of every release, by version, oldest first. */
export const releasedRules = (): Record<string, RuleRecord> => JSON.parse(readFileSync(RULES_RECORD, 'utf8'));

let current: RuleRecord | undefined;

export function currentRules(): RuleRecord {
  current ??= recordRules(selectContracts(readCatalogue().suites.map((suite) => BUNDLED + suite)));
  return current;
}

/**
 * Compares a journal's rules with the bundled ones of every release. `flaw` says why they are not what their names
 * promise, and `set` lists the parameters that were given other values.
 */
export function compareWithBundled({ contract, invariants, horizonMs }: JournalHeader): {
  flaw?: string;
  set?: string[];
} {
  const releases = [...Object.values(releasedRules()), currentRules()];
  const held = new Set(invariants.map((one) => `${one.name} ${digestOfInvariant(one)}`));
  const newest = releases.findLastIndex((release) =>
    Object.entries(release.invariants).every(([name, digest]) => held.has(`${name} ${digest}`)),
  );
  if (newest < 0) {
    return { flaw: 'Every run has the bundled invariants, but this journal lacks some, or has changed them.' };
  }
  // The judge takes a journal without a horizon for one of the first release, and asks less of it.
  if (newest > 0 && horizonMs === undefined) return { flaw: 'The journal has lost its `horizonMs`.' };
  const casesIn = ({ contracts }: RuleRecord) =>
    (Object.hasOwn(contracts, contract.name) && contracts[contract.name]) || [];
  if (releases.flatMap(casesIn).length === 0) return {};
  // A copy of an old contract may be run by a later release, but no release ever ran a later one's contract.
  const [set] = releases
    .slice(0, newest + 1)
    .flatMap(casesIn)
    // The file that `repro --save` writes holds one case, and does not name it.
    .filter((record) => record.case === contract.case || (contract.case === undefined && contract.kind === 'Incident'))
    .map((record) => matchRecord(contract, record))
    .filter((one) => one !== undefined)
    .sort((a, b) => a.length - b.length);
  const fix = 'If it is a contract of your own, give it a name of its own.';
  return set
    ? { set }
    : { flaw: `The journal's rules are not those of the bundled ${titleOf(contract)} in any release. ${fix}` };
}
