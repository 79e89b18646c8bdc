import { stringify } from 'yaml';
import { formatDuration } from '../../../contract/duration.ts';
import { counted } from '../../../reports/html/counted.ts';
import { loadControllerFile, type ResolvedFile } from '../../../world/controllers/controller-file.ts';
import { flagName } from '../../../world/controllers/known-flags.ts';
import { type Flag, lastValue } from './command-line.ts';
import type { FoundController } from './find-controllers.ts';
import { horizonAbove, type Timer, timersOf } from './horizon.ts';
import { sortFlags } from './sort-flags.ts';
import { sortVariables } from './sort-variables.ts';

/** Every group of the fake AWS has these two tags, so they select the pools of any contract. */
const AWS_DISCOVERY =
  '--node-group-auto-discovery=asg:tag=k8s.io/cluster-autoscaler/enabled,k8s.io/cluster-autoscaler/${CLUSTER_NAME}';

/** Writes the Controller file for a container. `poolTimers` are the waits that its pools set for themselves. */
export function controllerText(
  found: FoundController,
  poolTimers: readonly Timer[],
): { text: string; notes: string[] } {
  const preset = loadControllerFile(found.preset);
  const { base, presetArgs } = baseOf(found, preset);
  const { kept, changes } = sortFlags(found, [...presetArgs, ...(preset.argsIfKnown ?? [])]);
  const { kept: env, changes: envChanges } = sortVariables(found);
  const settings = [...Object.entries(env).map(([name, value]) => ({ name, value })), ...kept];
  const above = horizonAbove([...timersOf(settings), ...poolTimers], preset.horizon);
  const notes = [...changes, ...envChanges, ...cautionsAbout(kept), ...besideTheFlags(found, preset)];
  if (above) {
    const cause = `${above.longest.name} is ${formatDuration(above.longest.ms)}`;
    const shortfall = above.suffices ? '' : ' That is the longest horizon, so no run sees the end of this wait.';
    notes.push(`Set the horizon to ${above.horizon}, because ${cause}.${shortfall}`);
  }
  const args = [...(base.args ?? []), ...kept.flatMap(({ words }) => words)];
  const file = {
    apiVersion: 'scalesafe/v1',
    kind: 'Controller',
    name: `${found.preset} (imported)`,
    ...base,
    args: args.length > 0 ? args : undefined,
    env: Object.keys(env).length > 0 ? env : undefined,
    horizon: above?.horizon,
    loop: loopOf(kept, preset),
  };
  const header = [`Imported from a manifest${found.tag ? ` with the image tag ${found.tag}` : ''}.`, ...notes];
  return { text: `${header.map((line) => `# ${line}\n`).join('')}${stringify(file, { lineWidth: 0 })}`, notes };
}

/**
 * The AWS preset lists its pools with `--nodes`. A controller that discovers them instead also reads their limits from
 * AWS, and should do so here. Arguments only add up, so its file extends what the preset extends and repeats the rest.
 */
function baseOf({ preset: name, flags }: FoundController, preset: ResolvedFile) {
  const discovers = preset.platform === 'aws' && flags.some((flag) => flag.name === 'node-group-auto-discovery');
  const presetArgs = (preset.args ?? []).map((one) => (discovers && flagName(one) === 'nodes' ? AWS_DISCOVERY : one));
  if (!discovers) return { base: { extends: name } as Partial<ResolvedFile>, presetArgs };
  const inherited = loadControllerFile(`${preset.extends}`).args?.length;
  const { platform, files } = preset;
  return { base: { extends: preset.extends, platform, args: presetArgs.slice(inherited), files }, presetArgs };
}

/** On aged time an autoscaler's loops are counted by the writes to its status, which two of its flags affect. */
function loopOf(flags: readonly Flag[], { loop }: ResolvedFile): ResolvedFile['loop'] {
  if (typeof loop !== 'object') return undefined;
  if (lastValue(flags, 'write-status-configmap') === 'false') return 'reads';
  const name = lastValue(flags, 'status-config-map-name');
  return name === undefined ? undefined : { ...loop, path: `/configmaps/${name}` };
}

function besideTheFlags(found: FoundController, preset: ResolvedFile): string[] {
  const { unseenSources, providerFlags, replicas, env } = found;
  const way = preset.argsIfReplicated?.length
    ? `unless you add --replicas ${replicas}`
    : 'since its preset holds no election';
  return [
    unseenSources > 0 &&
      `Left out the variables of ${counted(unseenSources, 'source')} under envFrom, which the files do not show.`,
    providerFlags.length > 0 &&
      `Left out the provider's container, whose part a run plays, and so --${providerFlags.join(', --')}. A pool's drainTimeout and healthTimeout set those two waits.`,
    env.has('ARM_VM_TYPE') &&
      env.get('ARM_VM_TYPE') !== 'vmss' &&
      'A run has scale sets. If your ARM_VM_TYPE is not vmss, it tests other code than you run.',
    replicas > 1 && `You run ${replicas} replicas. A run starts one, ${way}.`,
  ].filter((note) => note !== false);
}

function cautionsAbout(flags: readonly Flag[]): string[] {
  const cautions = flags
    .filter(({ words }) => words[1] === 'false')
    .map(({ name }) => `Kept "--${name} false", which Go reads as true. Your cluster does too: write --${name}=false.`);
  if (lastValue(flags, 'scale-down-enabled') === 'false')
    cautions.push('Kept --scale-down-enabled=false, so no contract that waits for a scale-down can pass.');
  if (lastValue(flags, 'expander')?.split(',').includes('priority'))
    cautions.push('Kept the priority expander, but a run has no ConfigMap of priorities, so it prefers no pool.');
  return cautions;
}
