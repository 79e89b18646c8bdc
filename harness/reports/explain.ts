import { type Contract, type Invariant, titleOf } from '../contract/contract.ts';
import type { Expectation } from '../contract/expectation.ts';
import { selectContracts } from '../contract/select-contracts.ts';
import { resolveStep } from '../contract/steps/index.ts';
import { listOf } from '../contract/terms.ts';
import { checkOf } from '../judge/check.ts';
import { plain } from './text.ts';

const section = (title: string, lines: string[]) =>
  lines.length > 0 ? ['', `${title}:`, ...lines.map((line) => `  ${line}`)] : [];
const rules = (expect: Expectation[]) => expect.flatMap((one) => [one.because, `  ${checkOf(one).rule}`]);

export async function explain(name: string): Promise<{ data: unknown; text: string }> {
  const all = selectContracts([]);
  const invariant = all.invariants.find((one) => one.name === name.replace(/^invariants\//, ''));
  if (invariant)
    return {
      data: invariant,
      text: [`${invariant.name} (invariant)`, invariant.summary, ...section('Expects', rules(invariant.expect))].join(
        '\n',
      ),
    };

  const defect = (await (await import('../world/controllers/reference.ts')).listDefects()).find(
    (one) => one.name === name,
  );
  if (defect) {
    const catchers = all.entries.filter(({ contract }) => contract.catches.some((one) => one.defect === name));
    const caughtBy = [...new Set(catchers.map(({ contract }) => contract.name))];
    const head = [
      `${name} (defect of the reference ${defect.role}, on ${defect.platforms.join(', ')})`,
      defect.summary,
    ];
    return {
      data: { ...defect, caughtBy },
      text: [...head, ...listOf(defect.report), ...section('Caught by', caughtBy)].join('\n'),
    };
  }

  const { entries, invariants } = selectContracts([name]);
  const contracts = entries.map(({ contract }) => contract);
  return {
    data: contracts,
    text: plain(contracts.map((contract) => describe(contract, invariants).join('\n')).join('\n\n')),
  };
}

function describe(contract: Contract, invariants: Invariant[]): string[] {
  const { level, role, requires, without, incident } = contract;
  const pools = Object.entries(contract.given.pools).map(([pool, { min, max, machines }]) => {
    const groups = machines.map(
      ({ name, count, load, phase }) =>
        `${name ?? count} ${[...listOf(load), ...listOf(phase)].join('+') || '(no pods)'}`,
    );
    return `${pool} (min ${min}, max ${max}): ${groups.join(', ') || 'empty'}`;
  });
  const steps = contract.steps.map(resolveStep).map(({ step, args }, index) => `${index + 1}. ${step.describe(args)}`);
  return [
    `${titleOf(contract)} (${level}, ${role}${requires.length > 0 ? `; needs ${requires.join(', ')}` : ''})`,
    contract.summary,
    ...(incident ? ['', incident.account, `Affected: ${incident.affected}`, `Fixed: ${incident.fixed}`] : []),
    ...(incident?.cause ? [`Cause: ${incident.cause}`] : []),
    ...section('Given', pools),
    ...section('The scenario', steps),
    ...section('Expects', rules(contract.expect)),
    ...section(
      'Invariants',
      invariants.map(({ name, summary }) => `${name}: ${without[name] ? `left out. ${without[name]}` : summary}`),
    ),
    ...section(
      'Catches',
      contract.catches.map(({ defect, platforms }) => `${defect} on ${platforms.join(', ')}`),
    ),
    ...section('References', [...listOf(incident?.report), ...contract.references]),
  ];
}
