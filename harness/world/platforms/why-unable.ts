import type { Contract } from '../../contract/contract.ts';
import { poolsOf } from '../../contract/given.ts';
import { argumentsOf, resolveStep } from '../../contract/steps/index.ts';
import { type Verb, verbOf } from '../../contract/steps/machine.ts';
import { listOf } from '../../contract/terms.ts';
import type { Ability, Participants, Platform } from './platform.ts';

/** An ability, and the words of the contract that call for it. */
type Need = [Ability, string];

const VERBS: Partial<Record<Verb, Ability>> = {
  launch: 'launch',
  mark: 'mark',
  unmark: 'mark',
  preserve: 'preserve',
  release: 'preserve',
};

/** The API groups of the built-in platforms. Any other may have been installed in the user's own cluster. */
const PLATFORM_GROUPS = /(cluster\.x-k8s\.io|machine\.sapcloud\.io|cattle\.io|karpenter\.sh|karpenter\.k8s\.aws)$/;

/** Why a platform cannot build a contract's fleet or perform one of its steps, if it cannot. */
export function whyUnable(platform: Platform, participants: Participants, contract: Contract): string | undefined {
  const lacks = platform.lacks?.(participants);
  if (!lacks) return undefined;
  const roles = platform.roles.length > 1 ? ` under the ${participants.roles.join(' and the ')}` : '';
  const missing = needsOf(contract).flatMap(([ability, words]) => (lacks.abilities.includes(ability) ? words : []));
  if (missing.length > 0)
    return `It needs ${[...new Set(missing)].join(' and ')}, which ${platform.name} cannot do${roles}.`;

  for (const pool of poolsOf(contract.given)) {
    const why = lacks.whyNotBuild?.(pool);
    if (why) return `It needs the pool ${pool.name}, which ${platform.name} cannot build: ${why}.`;
  }
  for (const { step, args } of contract.steps.map(resolveStep)) {
    const requests = listOf(step.uses?.(args).request);
    if (requests.length > 0 && requests.every((name) => lacks.requests.includes(name)))
      return `It needs to ${step.name} ${requests.join(' or ')}, and ${platform.name} has no such request.`;
  }
  const defined = [...(platform.definitions?.(participants) ?? []), ...participants.definitions];
  for (const { object } of argumentsOf(contract, 'patch')) {
    const [group = ''] = object?.apiVersion.split('/') ?? [];
    const name = `${object?.resource}.${group}`;
    if (PLATFORM_GROUPS.test(group) && !defined.some(({ metadata }) => metadata.name === name))
      return `It needs to patch ${name}, which the cluster of ${platform.name} does not have.`;
  }
  return undefined;
}

function needsOf(contract: Contract): Need[] {
  const pools = poolsOf(contract.given);
  const machines = pools.flatMap((pool) => pool.machines);
  const scales = argumentsOf(contract, 'scale');
  const patches = argumentsOf(contract, 'patch');
  const needs: [...Need, boolean][] = [
    ['rollout', 'a machine with a `revision`', machines.some(({ revision }) => revision !== 1)],
    ['pending', 'a machine with `phase: Pending`', machines.some(({ phase }) => phase === 'Pending')],
    ['protect', 'a pool with `protected`', pools.some((pool) => pool.protected)],
    ['preserveMax', 'a pool with `preserveMax`', pools.some(({ preserveMax }) => preserveMax)],
    ['rollout', 'the step `rollout`', argumentsOf(contract, 'rollout').length > 0],
    ['surge', 'the step `scale: { maxSurge }`', scales.some(({ maxSurge }) => maxSurge !== undefined)],
    ['surge', 'the step `scale: { maxUnavailable }`', scales.some((args) => args.maxUnavailable !== undefined)],
    ['objectOf', 'the step `patch: { machine }`', patches.some(({ machine }) => machine)],
    ['objectOf', 'the step `patch: { pool }`', patches.some(({ pool }) => pool)],
  ];
  const ofVerbs = argumentsOf(contract, 'machine')
    .map(verbOf)
    .flatMap((verb): Need[] => (VERBS[verb] ? [[VERBS[verb], `the step \`machine: { ${verb} }\``]] : []));
  return [...needs.flatMap(([ability, words, needed]): Need[] => (needed ? [[ability, words]] : [])), ...ofVerbs];
}
