import { stringify } from 'yaml';
import type { Contract } from '../../contract/contract.ts';
import { asSelector } from '../../contract/selector.ts';
import type { Result, RunReport } from '../../reports/run-report.ts';
import { plain } from '../../reports/text.ts';
import { quote } from '../run/rerun.ts';
import { answerOf, rateOf } from './reproduce.ts';

const WIDTH = 100;

const wrap = (text: string) => text.match(new RegExp(`\\S.{0,${WIDTH - 1}}(?=\\s|$)|\\S+`, 'g')) ?? [];
const indent = (lines: string[]) => lines.map((line) => (line ? `  ${line}` : ''));

/** The text that `repro` prints: a summary of the upstream report, what this run showed, and the known mitigations. */
export function accountOf(incident: Contract, { results }: RunReport): string {
  const { mitigations = [] } = incident.incident ?? {};
  const advice = mitigations.map(({ text, set = {} }) => {
    const flags = Object.entries(set).map(([name, value]) => `--set ${name}=${value}`);
    return `- ${text}${flags.length > 0 ? ` Try ${flags.join(' ')}` : ''}`;
  });
  const reproduced = results.some((result) => answerOf(incident, result) === 'reproduced');
  return plain(
    [
      `${incident.name}: ${incident.summary}`,
      ...indent(factsOf(incident)),
      ...results.flatMap((result) => ['', ...outcomeOf(incident, result)]),
      ...(results.length > 1 ? ['', ...sideBySide(incident, results)] : []),
      ...(reproduced && advice.length > 0 ? ['', 'What helps:', ...indent(advice)] : []),
    ].join('\n'),
  );
}

function factsOf({ incident }: Contract): string[] {
  if (!incident) return [];
  const { report, account, cause, affected, fixed } = incident;
  return [
    ...['', ...wrap(account), ''],
    ...(cause ? [...wrap(`Cause: ${cause}`), ''] : []),
    ...[`Report:   ${report ?? 'none is known'}`, `Affected: ${affected}`, `Fixed:    ${fixed}`],
  ];
}

/** As in " in 2 of 5 runs". An answer that is not about several runs needs no rate. */
const inRuns = (incident: Contract, result: Result) =>
  result.repeats && answerOf(incident, result) === 'reproduced' ? ` in ${rateOf(incident, result)}` : '';

function outcomeOf(incident: Contract, result: Result): string[] {
  const { controller, platform, verdict, message, story, notes = [], aged, flaky, repeats = [] } = result;
  const answer = answerOf(incident, result);
  const failed = repeats.filter((one) => one.verdict === 'fail').length;
  const body = [
    ...(answer === 'cannot tell' && verdict === 'fail' ? ['It failed, but not in the way that was reported:'] : []),
    ...(story ?? message.split('\n').filter(Boolean)),
    ...(flaky ? [`The verdict varies: ${repeats.map((one) => one.verdict).join(', ')}.`] : []),
    ...(failed > 0 ? [`It failed in ${failed} of ${repeats.length} runs.`] : []),
    ...(aged && verdict === 'pass'
      ? ['Time was aged, which cannot reach a timer in memory. --clock real waits for it.']
      : []),
    ...notes.map((note) => `Note: ${note}`),
    ...(result.rerun ? [`Run again: ${result.rerun}`] : []),
  ];
  return [
    `${answer.toUpperCase()}${inRuns(incident, result)} with ${controller} on ${platform}${result.case ? `, case ${result.case}` : ''}`,
    ...indent(body),
  ];
}

function sideBySide(incident: Contract, results: Result[]): string[] {
  const labels = results.map(({ controller, case: name }) => (name ? `${controller} [${name}]` : controller));
  const width = Math.max(...labels.map((label) => label.length));
  const answers = results.map((result) => answerOf(incident, result) + inRuns(incident, result));
  const answerWidth = Math.max('not reproduced'.length, ...answers.map((answer) => answer.length));
  return results.map((result, index) => {
    const damage = result.story?.find((line) => line.startsWith('In the end')) ?? '';
    return `${labels[index]?.padEnd(width)}  ${answers[index]?.padEnd(answerWidth)}  ${damage}`.trimEnd();
  });
}

/** The contract with its parameters filled in. */
export function scenarioOf({ case: _case, catches, ...incident }: Contract): string {
  const document = { ...incident, catches: catches.map(({ defect, platforms }) => ({ defect, platforms })) };
  return stringify(document, { aliasDuplicateObjects: false });
}

/** Builds a file to attach to a bug report: the account as comments, then the scenario. */
export function attachmentOf(incident: Contract, account: string, file: string): string {
  const comments = [
    // The paths in a "Run again" line mean nothing on the reader's machine.
    ...account.split('\n').filter((line) => !line.startsWith('  Run again: ')),
    '',
    `To run it: scalesafe repro ${quote(asSelector(file))} --controller CONTROLLER --binary PATH`,
  ];
  return `${comments.map((line) => `# ${line}`.trimEnd()).join('\n')}\n${scenarioOf(incident)}`;
}
