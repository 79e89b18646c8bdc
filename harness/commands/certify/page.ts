import {
  type CertifiedSubject,
  type ConformanceReport,
  type ContractRecord,
  FILES,
  type Part,
  type Profile,
} from './report.ts';

/** Escapes text from the bundle. Its author may be untrusted, so the text must not be able to act as markup. */
const safe = (text: string) => text.replace(/[\p{Cc}\p{Cf}]+/gu, ' ').replace(/[\\`*_[\]<>|&~#$]/g, '\\$&');

const row = (cells: string[]) => `| ${cells.join(' | ')} |`;
const table = (head: string[], rows: string[][]) => [head, head.map(() => '---'), ...rows].map(row).join('\n');
const bullets = (lines: string[]) => [...new Set(lines)].map((line) => `- ${safe(line)}`).join('\n');
const pairs = (map: object) => Object.entries(map).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
const listed = (items: string[]) => items.join(', ') || 'none';

function facts(values: Record<string, string | undefined>): string {
  const rows = Object.entries(values).flatMap(([name, value]) => (value ? [[name, safe(value)]] : []));
  return table(['', ''], rows);
}

export function formatPage(report: ConformanceReport): string {
  const { implementation, suite, harness, cluster, runs, baseline = [], profiles, subjects } = report;
  const { vendor = 'not stated', product, version = 'not stated', url, contact } = implementation;
  const blocks = [
    `# Conformance report: ${safe(product)}`,
    `![The results of the table below](${FILES.badge})`,
    table(
      ['Profile', 'Core', 'Extended'],
      profiles.map(({ name, core, extended }) => [name, core.result, extended?.result ?? 'no contract applies']),
    ),
    `To check this page against the journals beside it, run \`scalesafe verify\` on this folder, with scalesafe ${harness.version} or later.`,
    facts({
      Vendor: vendor,
      Version: version,
      URL: url,
      Contact: contact,
      Date: report.date,
      Suite: `${suite.version}, ${suite.digest}`,
      Cluster: `${cluster.name}, Kubernetes ${cluster.version}`,
      Runs: `${runs.repeat} of each contract, from seed ${runs.seed}, in ${runs.time} time`,
    }),
    ...(baseline.length > 0
      ? [
          'The baseline says:',
          bullets(baseline.map((one) => `${one.contract} on ${one.platform}, ${one.verdict}: ${one.reason}`)),
        ]
      : []),
    ...profiles.flatMap((profile, index) => profileBlocks(profile, subjects[index] as CertifiedSubject)),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function profileBlocks(
  { name, core, extended, unsupported }: Profile,
  { platform, controller }: CertifiedSubject,
): string[] {
  const { program } = controller;
  const file = (one?: { name: string; digest: string }) => one && `${one.name}, ${one.digest}`;
  return [
    `## ${name}`,
    facts({
      Controller: program ? controller.name : `${controller.name}, which is part of scalesafe`,
      Binary: file(program?.binary),
      Image: file(program?.image),
      'Files in its arguments': program?.arguments.map(file).join('; '),
      'Not covered by these digests': program?.importsUncovered && 'what this script imports or starts',
      Flags: program?.flags.join(' '),
      "Controller's features": listed(controller.features),
      Plugin: file(platform.plugin),
      "Platform's features": listed(platform.features),
      "Platform's options": pairs(platform.options).join(', '),
    }),
    ...partBlocks('Core', core),
    ...(extended ? partBlocks('Extended', extended) : []),
    ...(unsupported.length > 0
      ? [
          '### Unsupported',
          table(
            ['Contract', 'Needs'],
            unsupported.map((one) => [safe(one.name), listed(one.needs)]),
          ),
        ]
      : []),
  ];
}

function partBlocks(title: string, { result, reasons, contracts }: Part): string[] {
  const remarks = contracts.flatMap(({ name, without = {}, runs }) => [
    ...Object.entries(without).map(
      ([invariant, why]) => `${name} is written without the invariant ${invariant}: ${why}`,
    ),
    ...runs.flatMap(({ because, notes = [] }) => [...(because ? [`${name}: ${because}`] : []), ...notes]),
  ]);
  return [
    `### ${title}: ${result}`,
    bullets(reasons),
    table(['Contract', 'Verdict', 'Faults, and the runs in which each fired', 'Journals'], contracts.map(contractRow)),
    bullets(remarks),
  ];
}

function contractRow({ name, verdict, flaky, runs }: ContractRecord): string[] {
  const faults = [...new Set(runs.flatMap((run) => run.faults.map((fault) => fault.name)))].map((fault) => {
    const proofs = runs.map((run) => run.faults.filter((one) => one.name === fault));
    const fired = proofs.filter((own) => own.some((one) => one.fired > 0)).length;
    const waived = proofs.flat().some((one) => one.waived) ? ' (the contract went on without it)' : '';
    return `${fault} ${fired}/${runs.length}${waived}`;
  });
  const labels = [verdict, flaky && 'flaky', runs.some(({ aged }) => aged) && 'aged'].filter(Boolean);
  const links = runs.map(({ seed, journal }) => `[${seed}](${journal})`);
  return [safe(name), labels.join(', '), safe(faults.join(', ')), links.join(' ')];
}
