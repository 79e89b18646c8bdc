import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Contract } from '../../contract/contract.ts';
import { asSelector } from '../../contract/selector.ts';
import type { ProgramRecord } from '../../judge/journal.ts';
import type { Result } from '../../reports/run-report.ts';
import { plain } from '../../reports/text.ts';
import { manifest } from '../../system/files/bundled.ts';
import { selectsReference } from '../../world/controllers/reference.ts';
import { commandFor } from '../run/rerun.ts';
import type { Subject } from '../run/subjects.ts';
import { scenarioOf } from './account.ts';
import type { Excerpt } from './evidence.ts';
import { answerOf, type Reproduction, rateOf } from './reproduce.ts';

export interface ReportOptions {
  /** The file of the scenario. */
  file: string;
  /** The release of the controller, which a binary does not reliably tell. */
  productVersion?: string;
  excerpts: ReadonlyMap<string | undefined, Excerpt>;
}

const PATH_FLAGS = [
  'binary',
  'crds',
  'plugin',
  'alongsideBinary',
  'alongsideCrds',
  'kubeconfig',
  'kindConfig',
] as const;

const CLOCKS = {
  virtual: 'virtual',
  'fast-forward': "fast-forwarded while the controller slept, with the controller's timers unchanged",
  aged: 'long waits were simulated by shifting timestamps',
  real: 'real',
};

/** The fence is longer than any run of backticks in the text, so that a log line cannot end the block. */
function fenced(lines: string[], language = 'text'): string {
  const text = lines.join('\n').trimEnd();
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

const folded = (title: string, block: string) => `<details><summary>${title}</summary>\n\n${block}\n\n</details>`;
const section = (title: string, ...parts: (string | false | undefined)[]) =>
  parts.some(Boolean) ? [`## ${title}`, ...parts.filter(Boolean)] : [];
const bullets = (lines: (string | false | undefined)[]) =>
  lines.flatMap((line) => (line ? `- ${line}` : [])).join('\n');

function identityOf(program: ProgramRecord | undefined, otherwise: string): string {
  const { name, digest } = program?.image ?? program?.binary ?? {};
  return name ? `\`${name}\` (${digest})` : `\`${otherwise}\`, scalesafe's own reference and not a real release`;
}

function outcomeOf(incident: Contract, result: Result): string {
  const { repeats = [result], verdict, message } = result;
  const runs = `${repeats.length} run${repeats.length === 1 ? '' : 's'}`;
  const answer = answerOf(incident, result);
  if (answer === 'reproduced') return `Reproduced: it failed in ${rateOf(incident, result)}.`;
  if (answer === 'not reproduced') return `Not reproduced in ${runs}.`;
  return `Cannot tell: ${verdict === 'fail' ? 'it failed, but in another way.' : `the run ended as \`${verdict}\`. ${message.split('\n')[0]}`}`;
}

/** The command that repeats a result, with each path cut to its last part, since the reader's machine has other paths. */
function commandOf({ chosen }: Reproduction, { platform }: Result, excerpt: Excerpt | undefined, file: string): string {
  const { set: _set, gatewayAddress: _address, ...options } = chosen;
  if (chosen.compare) options.binary = excerpt?.program?.binary?.name ?? 'controller';
  for (const flag of PATH_FLAGS) options[flag] &&= `./${basename(options[flag])}`;
  for (const flag of ['controller', 'alongside'] as const) {
    const given = options[flag];
    if (given && /\.ya?ml$/.test(given) && existsSync(given)) options[flag] = `./${basename(given)}`;
  }
  const isReference = chosen.controller === undefined || selectsReference(chosen.controller);
  const subject = { controller: { isReference }, platform: { name: platform } } as Subject;
  const command = commandFor([asSelector(file)], subject, options, excerpt?.seed ?? chosen.seed ?? 1, 'repro');
  // Without a controller, `repro` would give the reference the incident's defect.
  return chosen.controller === 'reference' ? `${command} --controller reference` : command;
}

/** A report in Markdown that can be filed upstream as it stands. It tells of the first result that reproduced the bug. */
export function bugReportOf(reproduction: Reproduction, { file, productVersion, excerpts }: ReportOptions): string {
  const { incident, report, chosen } = reproduction;
  const { results } = report;
  const result = results.find((one) => answerOf(incident, one) === 'reproduced') ?? results[0];
  if (!result) return `# Not run: ${incident.summary}\n\nThe command was interrupted before it had a result.\n`;
  const excerpt = excerpts.get(result.journalDigest);
  const { violations = [], log = [], program, alongside, replicas } = excerpt ?? {};
  const { account, cause, report: link, mitigations = [] } = incident.incident ?? {};
  const isReproduced = answerOf(incident, result) === 'reproduced';
  const nameOf = (one: Result) => {
    const { program: theirs } = excerpts.get(one.journalDigest) ?? {};
    const name = theirs ? (theirs.image ?? theirs.binary)?.name : basename(one.controller);
    return `\`${name}\` on ${one.platform}${one.case ? `, case ${one.case}` : ''}`;
  };
  // A story begins with the expectation and the rule that was broken, which the report has in a place of their own.
  const [, rule, , ...timeline] = result.story ?? [];
  // The summary of an incident states a bug, and that of a contract a promise.
  const prefix = !isReproduced ? 'Not shown by this run: ' : incident.incident ? '' : 'This does not hold: ';
  const expected = (violations.length > 0 ? violations : incident.expect).map(({ because }) => because);

  const parts = [
    `# ${prefix}${incident.summary}${isReproduced && result.flaky ? ` (in ${rateOf(incident, result)})` : ''}`,
    ...section('What happened', outcomeOf(incident, result), isReproduced && account),
    ...section('What was expected', bullets([...new Set(expected)]), rule && folded('The rule', fenced([rule]))),
    ...section('Cause', isReproduced && cause),
    ...section(
      'Release',
      bullets([
        productVersion && `Release: ${productVersion}`,
        excerpt && `Program: ${identityOf(program, result.controller)}`,
        replicas !== undefined && `Replicas: ${replicas}`,
        alongside && `Alongside, as the ${alongside.role}: ${identityOf(alongside.program, alongside.controller)}`,
        `Run by scalesafe ${manifest().version} against its fake of ${result.platform}, on the cluster \`${chosen.cluster ?? 'embedded'}\``,
        result.clock && `Time: ${CLOCKS[result.clock]}`,
      ]),
      program && program.flags.length > 0 && folded('Flags', fenced(program.flags)),
    ),
    ...section(
      'All results',
      results.length > 1 && bullets(results.map((one) => `${nameOf(one)}. ${outcomeOf(incident, one)}`)),
    ),
    ...section('Timeline', timeline.length > 0 && fenced(timeline)),
    ...section("The controller's log", log.length > 0 && fenced(log)),
    ...section(
      'How to repeat it',
      `It needs no cloud account. Save the scenario below as \`${file}\`, and run:`,
      fenced([commandOf(reproduction, result, excerpt, file)], 'sh'),
      folded('Scenario', fenced([scenarioOf(incident)], 'yaml')),
    ),
    ...section('What helps', isReproduced && bullets(mitigations.map(({ text }) => text))),
    ...section('Related reports', bullets([...new Set([link, ...incident.references])])),
  ];
  return `${plain(parts.join('\n\n'))}\n`;
}
