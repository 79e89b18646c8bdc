import { absencesOf } from '../model/roles.ts';
import type { Problem } from '../system/files/read-yaml.ts';
import type { Contract } from './contract.ts';
import type { Given } from './given.ts';
import { resolveStep } from './steps/index.ts';
import { listOf } from './terms.ts';

type Pool = Given['pools'][string];

/** Settings of the platform that keeps a pool at its desired size. Under a provisioner there is no such platform. */
const KEYS_OF_SIZED_POOLS = [
  'desired',
  'deletePolicy',
  'protected',
  'healthTimeout',
  'preserveMax',
  'preserveTimeout',
  'tags',
  'suspended',
  'terminationHook',
] as const;
const KEYS_OF_PROVISIONERS = ['limitOn', 'maxDisrupted'] as const;
const RESIZING_KEYS = ['to', 'by', 'min', 'maxSurge', 'maxUnavailable'];

/** Finds the keys and steps that have no meaning for the role under test. */
export function checkRole({ role, alongside, given, steps }: Contract): Problem[] {
  const { why, requests } = absencesOf(role);
  const problems: Problem[] = [];
  if (alongside && alongside !== role && [role, alongside].includes('provisioner')) {
    const message = 'a provisioner launches and removes machines by itself, so it runs with no other role.';
    problems.push({ path: ['alongside'], message });
  }
  for (const [name, pool] of Object.entries(given.pools)) {
    for (const key of role === 'provisioner' ? sizedKeysIn(pool) : KEYS_OF_PROVISIONERS.filter((key) => key in pool)) {
      const cause = role === 'provisioner' ? why : 'only a provisioner obeys it';
      problems.push({
        path: ['given', 'pools', name, key],
        message: `\`${key}\` has no meaning here: ${cause}. Remove it.`,
      });
    }
  }
  for (const [index, { step, args }] of steps.map(resolveStep).entries()) {
    const report = (message: string) => problems.push({ path: ['steps', index], message });
    const wanted = listOf(step.uses?.(args).request);
    if (wanted.length > 0 && wanted.every((name) => requests.includes(name)))
      report(`no ${role} sends ${wanted.join(' or ')}: ${why}. Name another request.`);
    const resizes = role === 'provisioner' && (step.name === 'scale' || step.name === 'rollout');
    const key = resizes && RESIZING_KEYS.find((one) => one in (args as object));
    if (key) report(`\`${key}\` has no meaning here: ${why}. Change \`max\`, or the demand with \`workload\`.`);
  }
  return problems;
}

/** `min` is left out: it binds autoscalers alone, so that one `given` can serve every role. */
function sizedKeysIn(pool: Pool): string[] {
  return [
    ...KEYS_OF_SIZED_POOLS.filter((key) => key in pool),
    ...(pool.maxSurge === 1 ? [] : ['maxSurge']),
    ...(pool.maxUnavailable === 0 ? [] : ['maxUnavailable']),
  ];
}
