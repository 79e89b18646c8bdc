import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { scratch } from '../../dev/testing/scratch.ts';
import { bundled } from '../../system/files/bundled.ts';
import { bundledSuite, harnessVersion, RECORD, releasedSuites, UNRELEASED, versionOfSuite } from './bundled-suite.ts';
import { digestOfData } from './canonical.ts';
import { certify } from './certify.ts';
import { verify } from './verify.ts';

// Before a release: RECORD_SUITE=1 npx vitest run harness/commands/certify/releases.test.ts

const digest = digestOfData(await bundledSuite());
const sampleOf = (version) => bundled('harness/commands/certify/testing', `bundle-${version}.json.gz`);

/**
 * Records the suite under the package's version, with a small bundle of passes and failures that stands in for the
 * bundles that users have stored.
 */
async function record(version) {
  if (releasedSuites()[version]) {
    throw new Error(
      `Suite ${version} is recorded with other content. Raise the version in package.json, or, if ${version} was never published, remove it from ${RECORD}.`,
    );
  }
  writeFileSync(RECORD, `${JSON.stringify({ ...releasedSuites(), [version]: digest }, null, 2)}\n`);
  const out = mkdtempSync(join(tmpdir(), 'scalesafe-test-'));
  const contracts = ['no-capacity', 'late-launch', 'withdraws-request'];
  await certify({ out, contracts, platform: 'aws', defect: 'stale-placeholder-count', repeat: 2 });
  const names = readdirSync(out, { recursive: true }).filter((name) => /\.\w+$/.test(name));
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(out, name), 'utf8')]));
  writeFileSync(sampleOf(version), gzipSync(JSON.stringify(files)));
  rmSync(out, { recursive: true });
}

if (process.env.RECORD_SUITE && versionOfSuite(digest) === UNRELEASED) await record(harnessVersion());
const versions = Object.keys(releasedSuites());

test.skipIf(versions.length === 0)('the contracts have not changed without a new version of the suite', () => {
  expect(Object.values(releasedSuites()), 'See "Releasing a suite" in docs/testing.md').toContain(digest);
});

test.each(versions)('a bundle that was made with suite %s still verifies', async (version) => {
  const at = scratch(JSON.parse(gunzipSync(readFileSync(sampleOf(version))).toString()));
  expect(await verify(at())).toMatchObject({ problems: [], report: { suite: { version } } });
});
