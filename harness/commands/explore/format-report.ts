import { plain, seconds } from '../../reports/text.ts';
import { type ExploreReport, type Finding, isConfirmed, type Trouble } from './report.ts';
import { RESULTS } from './run-summary.ts';

const WORDS = { pass: 'passed', fail: 'failed', idle: 'idle', inconclusive: 'inconclusive', error: 'in error' };

const indent = (lines: string[]) => lines.flatMap((line) => line.split('\n')).map((line) => (line ? `  ${line}` : ''));
const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const seenIn = ({ runs, firstRun }: Finding | Trouble) => `${counted(runs, 'run')}, first in run ${firstRun}`;

/** As in "40 schedules: 31 passed, 9 idle". */
export function formatResults({ runs, results }: Pick<ExploreReport, 'runs' | 'results'>): string {
  const parts = RESULTS.filter((result) => results[result] > 0).map((result) => `${results[result]} ${WORDS[result]}`);
  return `${counted(runs, 'schedule')}${parts.length > 0 ? ': ' : ''}${parts.join(', ')}`;
}

function formatFinding(finding: Finding): string[] {
  const { name, platform, needs, alike, unshrunk, steps, reruns, story, contract, rerun } = finding;
  const again =
    reruns.runs > 0 ? `failed again in ${reruns.failed} of ${counted(reruns.runs, 'run')}` : 'has not been run again';
  return [
    `${isConfirmed(finding) ? 'FOUND' : 'UNCONFIRMED'} ${name}  ${platform}  ${seenIn(finding)}`,
    ...indent([
      `Needs ${needs.join(', ') || 'only its fleet'}. In ${counted(steps, 'step')}, it ${again}.`,
      ...(alike ? [`Counted with it: ${alike.join('; ')}.`] : []),
      ...(unshrunk || reruns.runs === 0
        ? [
            `The search ended before this was ${unshrunk ? 'fully shrunk' : 'confirmed'}. With --out, --resume goes on from here.`,
          ]
        : []),
      ...story,
      rerun ? `Run again: ${rerun}` : `\n${contract.trimEnd()}`,
    ]),
    '',
  ];
}

function formatTrouble(trouble: Trouble): string[] {
  const { result, platform, role, message } = trouble;
  return [`${result.toUpperCase()} ${role}  ${platform}  ${seenIn(trouble)}`, ...indent([message]), ''];
}

function formatFaults({ faults }: ExploreReport): string[] {
  const rows = Object.entries(faults).map(([kind, { armed, fired }]) => [kind, `${armed}`, `${fired}`]);
  const line = ([kind = '', armed = '', fired = '']: string[]) =>
    kind.padEnd(22) + armed.padStart(7) + fired.padStart(7);
  return rows.length > 0 ? [...[['Fault', 'armed', 'fired'], ...rows].map(line), ''] : [];
}

function formatUnexercised({ unexercised = [] }: ExploreReport): string[] {
  return unexercised.flatMap(({ role, platform }) => [
    `NOT EXERCISED ${role}  ${platform}`,
    '  It had no run, or at least half of its runs were idle or inconclusive. Search for longer, or check its flags.',
    '',
  ]);
}

function formatAllRuns({ allRuns }: ExploreReport): string[] {
  if (!allRuns) return [];
  const { searching, shrinking, confirming } = allRuns;
  const total = counted(searching + shrinking + confirming, 'run');
  return [`${total} in all: ${searching} searching, ${shrinking} shrinking, ${confirming} confirming.`];
}

export function formatReport(report: ExploreReport): string {
  const { findings, troubles, results, durationMs, seed, interrupted } = report;
  const found = findings.filter(isConfirmed).length;
  const nothing = results.pass + results.fail > 0 ? 'No finding' : 'The controller was never exercised';
  const lines = [
    ...findings.flatMap(formatFinding),
    ...troubles.flatMap(formatTrouble),
    ...formatUnexercised(report),
    ...formatFaults(report),
    ...formatAllRuns(report),
    `${formatResults(report)}, in ${seconds(durationMs)} with seed ${seed}${interrupted ? ', interrupted' : ''}. ${found > 0 ? counted(found, 'finding') : nothing}.`,
  ];
  return plain(lines.join('\n'));
}
