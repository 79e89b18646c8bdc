import { basename } from 'node:path';
import { titleOf } from '../../contract/contract.ts';
import { formatDuration } from '../../contract/duration.ts';
import { participantsOf } from '../../runner/run-contract.ts';
import type { ExternalController } from '../../world/controllers/external.ts';
import type { OptionValues } from '../../world/platforms/cloud-api.ts';
import { pluginOf } from '../../world/plugins/plugin-platform.ts';
import { formatFinding, selfCheck } from '../../world/plugins/self-check.ts';
import { PluginError } from '../../world/plugins/supervisor.ts';
import { describeProgram } from '../run/describe-program.ts';
import { trialOf } from '../run/plan.ts';
import type { Subject as Running } from '../run/subjects.ts';
import { digestOfData } from './canonical.ts';
import type { CertifiedSubject } from './report.ts';
import type { Scrub } from './scrub.ts';
import type { Rules } from './suite.ts';

/**
 * Describes what is being certified. It rejects if the platform's plugin is broken, since its verdicts would mean
 * nothing.
 */
export async function describeSubject(
  running: Running,
  rules: Rules,
  image: string | undefined,
  scrub: Scrub,
): Promise<CertifiedSubject> {
  const { controller, platform } = running;
  const { role, name, features, options } = controller;
  const unsupported: string[] = [];
  for (const contract of [...rules.contracts.values()].filter((one) => one.role === role)) {
    if ((await trialOf(contract, rules.invariants, running)).unsupported) unsupported.push(titleOf(contract));
  }
  return {
    role,
    platform: {
      name: platform.name,
      features: [...platform.features(participantsOf({ controllers: [controller] }))],
      options: scrub(options),
      plugin: await soundPlugin(running),
    },
    controller: { name, features: [...features], program: await programOf(running, image, scrub) },
    unsupported,
  };
}

async function soundPlugin({ platform, controller }: Running): Promise<CertifiedSubject['platform']['plugin']> {
  const plugin = pluginOf(platform);
  if (plugin instanceof PluginError) throw plugin;
  if (!plugin) return undefined;
  const broken = (await selfCheck(plugin, controller.options as OptionValues)).filter(({ problem }) => problem);
  if (broken.length === 0) return { name: basename(plugin.file), digest: plugin.digest };
  const message = [`the plugin ${plugin.file} fails its self-check:`, ...broken.map(formatFinding)].join('\n');
  throw new PluginError(message, { cause: broken });
}

async function programOf(
  running: Running,
  image: string | undefined,
  scrub: Scrub,
): Promise<CertifiedSubject['controller']['program']> {
  const record = await describeProgram(running, image);
  if (!record) return undefined;
  const { settingsDigest: _spelledOutBelow, ...identity } = record;
  const { program, definitions, loop, quietLoops, horizonMs } = running.controller as ExternalController;
  return {
    ...identity,
    ...scrub({ env: program.env, files: program.files }),
    crds: definitions.length > 0 ? digestOfData(definitions) : undefined,
    loop,
    quietLoops,
    horizon: formatDuration(horizonMs),
  };
}
