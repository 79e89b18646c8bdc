import { readFileSync } from 'node:fs';
import { titleOf } from '../../contract/contract.ts';
import { featuresNeededBy } from '../../contract/features-needed.ts';
import { selectContracts } from '../../contract/select-contracts.ts';
import { bundled, manifest } from '../../system/files/bundled.ts';
import { findYaml } from '../../system/files/find-yaml.ts';
import { readYaml } from '../../system/files/read-yaml.ts';
import { trialOf } from '../run/plan.ts';
import { subjectsOf } from '../run/subjects.ts';
import { profileName } from './report.ts';
import type { Suite } from './suite.ts';

export const RECORD = bundled('fixtures/conformance/suites.json');
export const UNRELEASED = 'unreleased';

export const harnessVersion = (): string => manifest().version;

/** The digest of every suite that has been released, by the version of the first release that had it. */
export const releasedSuites = (): Record<string, string> => JSON.parse(readFileSync(RECORD, 'utf8'));

export function versionOfSuite(digest: string): string {
  const released = releasedSuites();
  return Object.keys(released).find((version) => released[version] === digest) ?? UNRELEASED;
}

let suite: Promise<Suite> | undefined;

/** Every bundled contract but the incidents. */
export function bundledSuite(): Promise<Suite> {
  suite ??= readSuite();
  return suite;
}

async function readSuite(): Promise<Suite> {
  const { entries, invariants } = selectContracts([]);
  const profiles: Suite['profiles'] = {};
  for (const { controller, platform } of await subjectsOf({})) {
    const plain = { platform, controller: { ...controller, features: [] } };
    const own: string[] = [];
    for (const { contract } of entries.filter(({ contract }) => contract.role === controller.role)) {
      if (!(await trialOf(contract, invariants, plain)).unsupported) own.push(titleOf(contract));
    }
    profiles[profileName(controller.role, platform.name)] = own;
  }
  return {
    apiVersion: 'scalesafe/v1',
    kind: 'ConformanceSuite',
    contracts: [...new Set(entries.map(({ source }) => source.data))],
    invariants: findYaml(bundled('suites/invariants')).flatMap((file) => readYaml(file).map(({ data }) => data)),
    needs: Object.fromEntries(entries.map(({ contract }) => [titleOf(contract), featuresNeededBy(contract)])),
    profiles,
  };
}
