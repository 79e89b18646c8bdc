import XmlBuilder from 'fast-xml-builder';
import { accountOf, groupBy, nameOf, type Problem, printable, problemsOf, SIGNATURE, suiteOf } from './findings.ts';
import type { Result, RunReport } from './run-report.ts';

type Mark = 'failure' | 'error' | 'skipped';

interface Case {
  suite: string;
  name: string;
  ms: number;
  mark?: { element: Mark; type: string; message: string; body?: string };
  output?: string;
}

const ELEMENTS = { fail: 'failure', inconclusive: 'error', error: 'error', unsupported: 'skipped' } as const;

const builder = new XmlBuilder({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  format: true,
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
});

/** Jenkins and GitLab publish the file that `[[ATTACHMENT|path]]` names. */
const text = (value: string) => printable(value).replaceAll('[[ATTACHMENT|', '[ [ATTACHMENT|');
const line = (value: string) => text(value).replace(/\s+/g, ' ');

/** Formats the JUnit report. It contains a failure or an error exactly when the exit code is not 0. */
export function formatJunit(report: RunReport, problems: Problem[] = problemsOf(report)): string {
  const { seed, cluster, shard } = report;
  const cases = [...report.results.map(caseOfResult), ...problems.map(caseOfProblem)];
  const property = Object.entries({ seed, cluster, ...(shard && { shard: `${shard.index}/${shard.count}` }) }).map(
    ([name, value]) => ({ '@name': name, '@value': line(`${value}`) }),
  );
  const testsuite = groupBy(cases, ({ suite }) => suite).map(([suite, members]) => ({
    '@name': line(suite),
    ...totals(members),
    '@skipped': count(members, 'skipped'),
    properties: { property },
    testcase: members.map(element),
  }));
  const body = builder.build({ testsuites: { '@name': 'scalesafe', ...totals(cases), testsuite } });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<!-- ${SIGNATURE} -->\n${body}`;
}

function caseOfResult(result: Result): Case {
  const { verdict, known, flaky, message, controller, journal, log } = result;
  const common = { suite: suiteOf(result), name: nameOf(result), ms: result.durationMs };
  const facts = Object.entries({ Controller: controller, Level: result.level, Journal: journal, Log: log })
    .flatMap(([key, value]) => (value ? `${key}: ${value}` : []))
    .join('\n');
  const account = accountOf(result);
  if (verdict === 'pass') return { ...common, output: `${account}\n${facts}`.trim() };
  const mark =
    known === undefined
      ? {
          element: ELEMENTS[verdict],
          type: flaky ? 'flaky' : verdict,
          message: `${flaky ? 'Flaky: ' : ''}${message.split('\n')[0]}`,
        }
      : { element: 'skipped' as const, type: 'known', message: `Known ${verdict}: ${known}` };
  return { ...common, mark: { ...mark, body: account }, output: facts };
}

function caseOfProblem({ kind, title, text: message }: Problem): Case {
  // CI systems merge cases that have the same name.
  const name = kind === 'baseline' ? `${title}: ${message}` : title;
  const element = kind === 'baseline' ? 'failure' : 'error';
  return { suite: 'scalesafe', name, ms: 0, mark: { element, type: kind, message, body: message } };
}

function element({ suite, name, ms, mark, output }: Case) {
  return {
    '@classname': line(suite),
    '@name': line(name),
    '@time': (ms / 1000).toFixed(3),
    ...(mark && {
      [mark.element]: { '@type': mark.type, '@message': line(mark.message), '#text': text(mark.body ?? '') },
    }),
    ...(output && { 'system-out': text(output) }),
  };
}

const count = (cases: Case[], wanted: Mark) => cases.filter(({ mark }) => mark?.element === wanted).length;

const totals = (cases: Case[]) => ({
  '@tests': cases.length,
  '@failures': count(cases, 'failure'),
  '@errors': count(cases, 'error'),
  '@time': (cases.reduce((total, { ms }) => total + ms, 0) / 1000).toFixed(3),
});
