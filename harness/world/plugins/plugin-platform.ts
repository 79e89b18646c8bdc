import { z } from 'zod';
import { UsageError } from '../../model/usage-error.ts';
import { problemAt, type ResolvedFile } from '../controllers/controller-file.ts';
import { identityOf } from '../controllers/external.ts';
import { CLOUD_FEATURES } from '../platforms/cloud-api.ts';
import { fromCloud } from '../platforms/cloud-platform.ts';
import type { Platform } from '../platforms/platform.ts';
import { guard } from './guard.ts';
import { type Plugin, readPlugin } from './read-plugin.ts';
import { asHarness } from './running-plugin.ts';
import { PluginError } from './supervisor.ts';

interface PluginPlatform extends Platform {
  /** The loaded plugin, or the error that kept it from loading. */
  plugin: Plugin | PluginError;
}

export function pluginPlatform(plugin: Plugin): PluginPlatform {
  const { definition } = plugin;
  return {
    ...fromCloud(definition),
    plugin,
    start(world) {
      plugin.supervisor.output.hide(world.secrets ?? []);
      const onViolation = (error: Error) =>
        asHarness(() => world.platformTasks.schedule({ key: 'plugin/violation', run: () => Promise.reject(error) }));
      return fromCloud({
        ...definition,
        serve: (context) => guard(plugin, context, onViolation, world.singlesOutMachines),
      }).start(world);
    },
  };
}

/** The platform of a Controller file. If its plugin breaks as it loads, every run on it is an `error`. */
export async function loadPlatform(file: ResolvedFile, flag: string | undefined): Promise<PluginPlatform> {
  const { platform: name } = identityOf(file);
  const path = flag ?? `${file.plugin}`;
  const secrets = (file.secrets ?? []).map((secret) => file.env?.[secret] ?? process.env[secret] ?? '').filter(Boolean);
  const plugin = await readPlugin(path, undefined, secrets).catch((error: Error) => {
    if (error instanceof PluginError) return error;
    throw flag ? new UsageError(`--plugin: ${error.message}`) : problemAt(file, 'plugin', error.message);
  });
  if (plugin instanceof PluginError) {
    const start = () => Promise.reject(plugin);
    return { name, plugin, roles: ['autoscaler'], options: z.looseObject({}), features: () => CLOUD_FEATURES, start };
  }
  if (plugin.definition.name === name) return pluginPlatform(plugin);
  throw problemAt(
    file,
    'platform',
    `the plugin ${path} defines ${plugin.definition.name}, not ${name}. Use that name.`,
  );
}

export const pluginOf = (platform: Platform): PluginPlatform['plugin'] | undefined =>
  (platform as Partial<PluginPlatform>).plugin;
