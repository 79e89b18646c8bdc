import { statSync } from 'node:fs';
import { z } from 'zod';
import { LIMITS } from '../../model/limits.ts';
import { UsageError } from '../../model/usage-error.ts';
import { parseYaml, type Source } from '../../system/files/read-yaml.ts';
import { validate } from '../../system/files/validate.ts';
import { assess } from './assess.ts';
import { formatBadge } from './badge.ts';
import { bundledSuite, releasedSuites, UNRELEASED } from './bundled-suite.ts';
import { digestOfData } from './canonical.ts';
import { differences } from './differences.ts';
import { formatPage } from './page.ts';
import { type Bundle, openBundle } from './read-bundle.ts';
import { type ConformanceReport, FILES, type Setup, setupSchema } from './report.ts';
import type { Suite } from './suite.ts';

interface Verification {
  /** The ways in which the report disagrees with its evidence. `report` is present only if there are none. */
  problems: string[];
  report?: ConformanceReport;
  /** Files that the report says nothing of, such as a signature. */
  uncovered?: string[];
}

const DOCUMENT_BYTES = 32 * LIMITS.yamlBytes;

/**
 * Verifies a bundle. Its contents are untrusted, so anything wrong inside it is reported as a problem of the bundle.
 * Only a wrong path is a usage error.
 */
export async function verify(folder: string, released = releasedSuites()): Promise<Verification> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`${folder}: this is not a folder. Name the one that holds ${FILES.report}.`);
  try {
    const bundle = openBundle(folder);
    const { profiles, ...setup } = readReport(bundle);
    const suite = await trustedSuite(bundle, setup, released);
    const report = { ...setup, profiles: assess(setup, suite, bundle.read) };
    const views = { [FILES.page]: formatPage(report), [FILES.badge]: formatBadge(report) };
    const problems = [
      ...differences(profiles, report.profiles, `${FILES.report}: profiles`),
      ...Object.entries(views).flatMap(([file, text]) => compareView(bundle, file, text)),
    ];
    return problems.length > 0 ? { problems } : { problems, report, uncovered: bundle.unread() };
  } catch (error) {
    const { message } = error as Error;
    return {
      problems: error instanceof UsageError ? [...new Set(message.split('\n'))] : [`It cannot be read: ${message}`],
    };
  }
}

function readReport(bundle: Bundle) {
  const text = bundle.read(FILES.report, DOCUMENT_BYTES).toString();
  const [source, second] = parseYaml(text, FILES.report) as [Source, Source?];
  if (second) throw second.error([{ path: [], message: 'a report is one document.' }]);
  validate(z.looseObject({ apiVersion: setupSchema.shape.apiVersion }), source);
  return validate(setupSchema.extend({ profiles: z.array(z.unknown()) }), source);
}

/**
 * Checks the bundle's suite against the digests that ship with this package. The bundle's own digests prove nothing,
 * since a forger can compute them.
 */
async function trustedSuite(bundle: Bundle, { suite: named }: Setup, released: Record<string, string>): Promise<Suite> {
  const fail = (cause: string) => new UsageError(`${FILES.suite}: ${cause}.`);
  const text = bundle.read(FILES.suite, DOCUMENT_BYTES).toString();
  let suite: Suite;
  try {
    suite = JSON.parse(text);
  } catch {
    throw fail('this is not JSON');
  }
  const digest = digestOfData(suite);
  if (digest !== named.digest)
    throw fail(`the suite was changed: its digest is ${digest}, but the report names ${named.digest}`);
  if (Object.hasOwn(released, named.version)) {
    if (released[named.version] === digest) return suite;
    throw fail(`the suite was changed: it is not the one that was released as ${named.version}`);
  }
  if (named.version !== UNRELEASED)
    throw fail(`this release knows no suite ${named.version}. If it is a later one, upgrade scalesafe`);
  if (Object.values(released).includes(digest) || digest === digestOfData(await bundledSuite())) return suite;
  throw fail("the suite was changed, or is another build's: it was never released, and is not the one in this package");
}

function compareView(bundle: Bundle, file: string, wanted: string): string[] {
  const [found, lines] = [bundle.read(file, DOCUMENT_BYTES).toString(), wanted].map((text) => text.split('\n')) as [
    string[],
    string[],
  ];
  const index = [...lines, undefined].findIndex((line, place) => line !== found[place]);
  return index < 0
    ? []
    : [`${file}:${index + 1}: it was edited. The evidence gives: ${lines[index] ?? 'the end of the file'}`];
}
